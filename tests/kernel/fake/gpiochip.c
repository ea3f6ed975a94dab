/* /dev/gpiochip0, in version 2 of the kernel's interface, with one line to a request. */
#include "fake.h"

#include <linux/gpio.h>

static uint64_t requested, biases[PINS];

static void count_call(void) { __atomic_add_fetch(&machine->gpio_calls, 1, __ATOMIC_RELAXED); }

static int describe_line(struct gpio_v2_line_info *info) {
  if (info->offset >= PINS) return refuse(EINVAL);
  uint64_t bit = BIT(info->offset);
  info->flags = machine->outputs & bit ? GPIO_V2_LINE_FLAG_OUTPUT : GPIO_V2_LINE_FLAG_INPUT;
  if (requested & bit) info->flags |= GPIO_V2_LINE_FLAG_USED | biases[info->offset];
  return 0;
}

static int request_line(struct gpio_v2_line_request *request) {
  unsigned pin = request->offsets[0];
  uint64_t flags = request->config.flags, level = 0;
  uint64_t bias = flags & (GPIO_V2_LINE_FLAG_BIAS_PULL_UP | GPIO_V2_LINE_FLAG_BIAS_PULL_DOWN |
                           GPIO_V2_LINE_FLAG_BIAS_DISABLED);
  bool is_output = flags & GPIO_V2_LINE_FLAG_OUTPUT;
  /* What is not modelled is refused, so that no test passes by its being ignored. */
  if (flags & ~(bias | GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_OUTPUT)) return refuse(EINVAL);
  if (request->num_lines != 1 || pin >= PINS) return refuse(EINVAL);
  if (__atomic_fetch_or(&requested, BIT(pin), __ATOMIC_RELAXED) & BIT(pin)) return refuse(EBUSY);

  for (unsigned each = 0; each < request->config.num_attrs; each++) {
    struct gpio_v2_line_config_attribute given = request->config.attrs[each];
    if (given.attr.id == GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES)
      level = given.attr.values & given.mask & 1;
  }
  biases[pin] = bias;
  if (bias)
    set_pins(&machine->pull_ups, BIT(pin), bias == GPIO_V2_LINE_FLAG_BIAS_PULL_UP ? ~0ULL : 0);
  if (is_output) set_pins(&machine->latches, BIT(pin), level << pin);
  set_pins(&machine->outputs, BIT(pin), is_output ? ~0ULL : 0);
  request->fd = open_line(pin);
  return 0;
}

int chip_ioctl(unsigned request, void *argument) {
  count_call();
  switch (request) {
  case GPIO_GET_CHIPINFO_IOCTL:
    /* While SPI is switched on, the kernel's driver holds its two select lines. */
    if (!access("/dev/spidev0.0", F_OK)) requested |= BIT(7) | BIT(8);
    *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip0", "pinctrl-bcm2711", PINS};
    return 0;
  case GPIO_V2_GET_LINEINFO_IOCTL: return describe_line(argument);
  case GPIO_V2_GET_LINE_IOCTL: return request_line(argument);
  default: return refuse(EINVAL);
  }
}

int line_ioctl(int pin, unsigned request, void *argument) {
  struct gpio_v2_line_values *values = argument;
  count_call();
  switch (request) {
  case GPIO_V2_LINE_GET_VALUES_IOCTL:
    if (!(values->mask & 1)) return refuse(EINVAL);
    values->bits = pin_levels() >> pin & 1;
    machine->reads[pin]++;
    return 0;
  case GPIO_V2_LINE_SET_VALUES_IOCTL:
    if (!(values->mask & 1)) return refuse(EINVAL);
    if (!(machine->outputs & BIT(pin))) return refuse(EPERM);
    set_pins(&machine->latches, BIT(pin), (values->bits & 1) << pin);
    return 0;
  default: return refuse(EINVAL);
  }
}

/* As in a Pi's kernel, an output goes on driving its level. */
void release_line(int pin) {
  count_call();
  __atomic_fetch_and(&requested, ~BIT(pin), __ATOMIC_RELAXED);
}
