/* Logic chips that drive a pin of the Pi: a chain of 74HC165, and 74HC4067 with switches. */
#include "fake.h"

static bool stages[256]; /* The nearest chip's H is first, and is the chain's output. */

/* While SH/LD is low the stages follow their inputs. Otherwise a rising clock shifts them. */
void clock_chain(uint64_t before, uint64_t after) {
  struct chain chain = machine->chain;
  if (!chain.length) return;
  if (!(before & after & BIT(chain.load))) {
    for (int each = 0; each < chain.length; each++) stages[each] = machine->counts[each] >= 2048;
  } else if (~before & after & BIT(chain.clock)) {
    memmove(stages, stages + 1, chain.length - 1);
    stages[chain.length - 1] = false;
  }
}

uint64_t with_logic(uint64_t inputs) {
  if (machine->unplugged) return inputs;
  struct chain chain = machine->chain;
  if (chain.length) inputs = (inputs & ~BIT(chain.data)) | (uint64_t)stages[0] << chain.data;
  /* The sensors are open collectors, so they only ever pull down. */
  for (int each = 0; each < machine->multiplexers; each++)
    if (sample(&machine->channels[0][each]) < 2048) inputs &= ~BIT(machine->common_pins[each]);
  return inputs;
}
