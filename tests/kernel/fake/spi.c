/* /dev/spidev0.N, with an MCP3208 or an MCP3008 behind it that is clocked bit by bit. */
#include "fake.h"

#include <linux/spi/spidev.h>

/* spi-bcm2835 rests for a clock after each byte, and spi.c waits when it raises the select. */
enum { CLOCKS_PER_BYTE = 9, SELECT_GAP_NS = 10000, FASTEST_CONVERTER_HZ = 1000000 };
/* Counted from the start bit: four bits of command, one to sample in, a zero, then the result. */
enum { COMMAND_ENDS = 4, NULL_BIT = 6, SINGLE_ENDED = 8 };

static struct converter {
  uint8_t mode;
  uint32_t default_hz;
  int clocks; /* Since the start bit, or 0 before it. */
  int command, sample;
} converters[2];

/* The same on every run. Three uniform numbers add up to nearly a normal one. */
static double noise(void) {
  static unsigned short seed[3] = {1, 2, 3};
  return machine->noise_counts * 2 * (erand48(seed) + erand48(seed) + erand48(seed) - 1.5);
}

int sample(const struct channel *channel) {
  uint64_t high = machine->outputs & machine->latches;
  int chosen = 0;
  for (int bit = 0; bit < 4; bit++)
    if (channel->select_pins[bit] != NOTHING && high & BIT(channel->select_pins[bit]))
      chosen |= 1 << bit;
  if (channel->sensors[chosen] == NOTHING) return 0;
  double counts = machine->counts[channel->sensors[chosen]] + noise() + 0.5;
  return counts < 0 ? 0 : counts > 4095 ? 4095 : counts;
}

/* Until the null bit the converter's output floats. Here it reads high, which a driver must mask. */
static bool clock_bit(int select, bool in) {
  struct converter *chip = &converters[select];
  if (!chip->clocks && !in) return true;
  int bit = chip->clocks++;
  if (bit <= COMMAND_ENDS) chip->command = chip->command << 1 | in;
  if (bit == COMMAND_ENDS)
    chip->sample =
        chip->command & SINGLE_ENDED ? sample(&machine->channels[select][chip->command & 7]) : 0;
  int result_bit = bit - NULL_BIT; /* From 1. The sample has twelve, of which the chip sends some. */
  return result_bit < 0 || (result_bit <= machine->converter_bits && chip->sample >> (12 - result_bit) & 1);
}

/* Returns how long it takes on the bus. */
static int64_t transfer(int select, const struct spi_ioc_transfer *transfer) {
  struct converter *chip = &converters[select];
  const uint8_t *out = (uint8_t *)(uintptr_t)transfer->tx_buf;
  uint8_t *back = (uint8_t *)(uintptr_t)transfer->rx_buf;
  uint32_t hz = transfer->speed_hz ? transfer->speed_hz : chip->default_hz;
  bool answers = machine->converter_fitted[select] && !machine->unplugged && hz &&
                 hz <= FASTEST_CONVERTER_HZ &&
                 (chip->mode == SPI_MODE_0 || chip->mode == SPI_MODE_3);
  for (unsigned byte = 0; byte < transfer->len; byte++) {
    uint8_t reply = 0;
    for (int bit = 7; answers && bit >= 0; bit--)
      reply |= clock_bit(select, out && out[byte] >> bit & 1) << bit;
    if (back) back[byte] = reply;
  }
  double clocks_s = hz ? (double)transfer->len * CLOCKS_PER_BYTE / hz : 0;
  return machine->spi_speed ? 1e9 * clocks_s / machine->spi_speed + 1e3 * transfer->delay_usecs : 0;
}

static int send_message(int select, const struct spi_ioc_transfer *transfers, size_t count) {
  int bytes = 0;
  int64_t bus_ns = 0;
  for (size_t each = 0; each < count; each++) {
    bool last = each == count - 1;
    if (transfers[each].bits_per_word % 8) return refuse(EINVAL);
    bus_ns += transfer(select, &transfers[each]);
    bytes += transfers[each].len;
    /* On the last transfer cs_change means the opposite: stay selected. */
    if (!transfers[each].cs_change == last) {
      converters[select].clocks = converters[select].command = 0;
      if (!last && machine->spi_speed) bus_ns += SELECT_GAP_NS;
    }
  }
  stay_busy(bus_ns);
  return bytes;
}

int spi_ioctl(int select, unsigned request, void *argument) {
  size_t size = _IOC_SIZE(request), each = sizeof(struct spi_ioc_transfer);
  machine->spi_calls++;
  switch (request) {
  case SPI_IOC_WR_MODE: converters[select].mode = *(uint8_t *)argument; return 0;
  case SPI_IOC_WR_MAX_SPEED_HZ: converters[select].default_hz = *(uint32_t *)argument; return 0;
  case SPI_IOC_WR_BITS_PER_WORD: return *(uint8_t *)argument == 8 ? 0 : refuse(EINVAL);
  }
  if (request != _IOC(_IOC_WRITE, SPI_IOC_MAGIC, 0, size)) return refuse(ENOTTY);
  return size % each ? refuse(EINVAL) : send_message(select, argument, size / each);
}
