// Says why Save saved nothing. A browser alone is silent if the wrong field is folded away.

const form = document.querySelector("form");

function clearProblem(field) {
  field.removeAttribute("aria-invalid");
  field.parentElement.querySelector(".problem")?.remove();
}

function showProblem(field) {
  clearProblem(field);
  field.setAttribute("aria-invalid", "true");
  field.closest("details")?.setAttribute("open", "");
  const problem = document.createElement("p");
  Object.assign(problem, { className: "problem", role: "alert", textContent: field.dataset.problem });
  field.parentElement.append(problem);
}

form.addEventListener("invalid", (event) => {
  event.preventDefault(); // The browser's own bubble would cover the words, in its own language.
  document.querySelector(".well-done")?.remove();
  showProblem(event.target);
  const first = form.querySelector("input:invalid");
  first.focus();
  first.scrollIntoView({ block: "center" });
}, { capture: true });

form.addEventListener("input", ({ target }) => target.validity.valid && clearProblem(target));
