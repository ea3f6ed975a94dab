/* The levels of the pins, whichever device drives them. */
#include "fake.h"

#include <pthread.h>

/* The buzzer is driven from a thread of the GPIO library's. */
static pthread_mutex_t changing = PTHREAD_MUTEX_INITIALIZER;

void stamp(int what, bool level) {
  static pthread_mutex_t stamping = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&stamping);
  machine->stamps[machine->stamp_count % STAMPS] = (struct stamp){now_ns(), what, level};
  __atomic_add_fetch(&machine->stamp_count, 1, __ATOMIC_RELEASE);
  pthread_mutex_unlock(&stamping);
}

/* `field` is the machine's outputs, latches or pull-ups. */
void set_pins(uint64_t *field, uint64_t mask, uint64_t values) {
  pthread_mutex_lock(&changing);
  uint64_t before = machine->outputs & machine->latches;
  *field = (*field & ~mask) | (values & mask);
  uint64_t after = machine->outputs & machine->latches;
  clock_chain(before, after);
  for (uint64_t changed = before ^ after; changed; changed &= changed - 1) {
    int pin = __builtin_ctzll(changed);
    bool high = after & BIT(pin);
    machine->rises[pin] += high;
    if (machine->stamped_pins & BIT(pin)) stamp(pin, high);
  }
  pthread_mutex_unlock(&changing);
}

/* An input with no pull-up reads low, like a closed button, so that a forgotten one shows. */
uint64_t pin_levels(void) {
  uint64_t driven_low = machine->outputs & ~machine->latches;
  uint64_t inputs = machine->pull_ups | BIT(2) | BIT(3); /* These two have resistors on the Pi. */
  uint64_t high = (machine->outputs & machine->latches) | (~machine->outputs & inputs);
  for (size_t each = 0; each < sizeof machine->contacts / sizeof *machine->contacts; each++) {
    struct contact contact = machine->contacts[each];
    if (!contact.closed) continue;
    if (contact.lifts)
      inputs |= (high >> contact.other & 1) << contact.pin;
    else if (contact.other == GROUND || driven_low & BIT(contact.other))
      inputs &= ~BIT(contact.pin);
  }
  return (machine->outputs & machine->latches) | (~machine->outputs & with_logic(inputs));
}
