// Plays the table's rhythms: the buzzer as sound, the motors as lights, one's own as vibration.
// A step is [milliseconds, hertz], with no hertz for a rest.

import { isOn } from "./switches.js";

const BUZZER = 0;
const LOUDNESS = 0.06;
const ownSeat = Number(document.getElementById("connection").dataset.seat || NaN);
const stoppers = new Map();
let audio;

// Without this, an iPhone's silent switch mutes the page.
if (navigator.audioSession) navigator.audioSession.type = "playback";

// A browser stays silent until its user has done something. A screen reader sends only the click.
for (const kind of ["click", "keydown"]) {
  document.addEventListener(kind, () => (audio ??= new AudioContext()).resume(), { capture: true });
}
// A phone suspends the sound while its screen is locked.
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

/** Returns a function that stops it. */
export function sound(steps) {
  if (!audio || !steps.length) return () => {};
  const oscillator = new OscillatorNode(audio, { type: "square" });
  const volume = new GainNode(audio, { gain: 0 });
  let time = audio.currentTime;
  for (const [ms, hz] of steps) {
    if (hz) oscillator.frequency.setValueAtTime(hz, time);
    volume.gain.setTargetAtTime(hz ? LOUDNESS : 0, time, 0.003);
    time += ms / 1000;
  }
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(time);
  return () => volume.disconnect();
}

function light(motor, steps, secret) {
  if (!steps.length) return () => {};
  motor.replaceChildren();
  motor.classList.toggle("masked", secret);
  const timers = [];
  let time = 0;
  for (const [ms, hz] of steps) {
    const bar = motor.appendChild(document.createElement(hz ? "b" : "i"));
    bar.style.width = `${ms / 400}rem`;
    if (hz) timers.push(setTimeout(() => bar.classList.add("felt"), time));
    timers.push(setTimeout(() => motor.classList.toggle("running", Boolean(hz)), time));
    time += ms;
  }
  const stop = () => motor.classList.remove("running");
  timers.push(setTimeout(stop, time));
  return () => {
    timers.forEach(clearTimeout);
    stop();
  };
}

export function vibrate(steps) {
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  // Pulses and rests take turns, beginning with a pulse, just as a phone wants them.
  if (allowed) navigator.vibrate?.(steps.map(([ms]) => ms));
}

export function play({ channel, steps, mask }) {
  for (const stop of stoppers.get(channel) ?? []) stop();
  const isAudible = isOn("buzzer");
  if (channel === BUZZER) {
    stoppers.set(channel, [sound(isAudible ? steps : [])]);
    return;
  }
  if (channel === ownSeat && isOn("vibrate")) vibrate(steps);
  // A neighbour may be looking, so not even one's own screen draws a secret's rhythm.
  const drawn = mask ? [[mask[0], mask[1]]] : steps;
  const motors = [...document.querySelectorAll(`[data-motor="${channel}"]`)];
  const lights = motors.map((motor) => light(motor, drawn, Boolean(mask)));
  stoppers.set(channel, [...lights, sound(mask && isAudible ? [mask] : [])]);
}
