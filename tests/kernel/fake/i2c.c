/* /dev/i2c-1, with the chips that other people's boards have, each as its data sheet describes it. */
#include "fake.h"

#include <linux/i2c-dev.h>
#include <linux/i2c.h>

enum { BYTE_NS = 90000 }; /* Nine clocks at 100 kHz. */

static uint8_t target;

/* MCP23017. A register has an A and a B half, and IOCON.BANK decides how they are numbered. */
enum { IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT, PAIRS };
enum { BANK = 0x80, SEQOP = 0x20 };

static uint16_t expander_pins(const struct i2c_chip *chip) {
  uint16_t closed = 0, inputs = chip->registers[IODIR];
  for (int pin = 0; pin < 16; pin++) closed |= (machine->counts[chip->first_input + pin] < 2048) << pin;
  /* With no pull-up an open switch floats, here low. */
  uint16_t levels = (chip->registers[GPPU] & ~closed) ^ chip->registers[IPOL];
  return (inputs & levels) | (~inputs & chip->registers[OLAT]);
}

static uint8_t expander_byte(struct i2c_chip *chip, const uint8_t *written) {
  bool banks = chip->registers[IOCON] & BANK;
  int pair = banks ? chip->pointer & 15 : chip->pointer / 2;
  int shift = 8 * (banks ? chip->pointer >> 4 & 1 : chip->pointer & 1);
  if (!(chip->registers[IOCON] & SEQOP))
    chip->pointer = (chip->pointer + 1) % (banks ? 0x1B : 2 * PAIRS);
  else if (!banks)
    chip->pointer ^= 1;
  if (pair >= PAIRS) return 0;
  if (!written) return (pair == GPIO ? expander_pins(chip) : chip->registers[pair]) >> shift;
  uint16_t *kept = &chip->registers[pair == GPIO ? OLAT : pair];
  *kept = pair == IOCON ? *written * 0x101 : (*kept & ~(0xFF << shift)) | *written << shift;
  return 0;
}

/* ADS1015, on a supply of 3.3 V. Its result is ready for the second transfer after the order. */
enum { CONVERSION, CONFIG, IDLE = 0x8000, SINGLE_SHOT = 0x100 };

static void finish_conversion(struct i2c_chip *chip) {
  static const double RANGES_V[] = {6.144, 4.096, 2.048, 1.024, 0.512, 0.256, 0.256, 0.256};
  int config = chip->registers[CONFIG], input = config >> 12 & 7;
  double volts = input < 4 ? 0 : sample(&machine->channels[0][input - 4]) * 3.3 / 4096;
  int code = volts / RANGES_V[config >> 9 & 7] * 2048;
  chip->registers[CONVERSION] = (code > 2047 ? 2047 : code) << 4;
  chip->registers[CONFIG] |= IDLE;
}

static void converter_transfer(struct i2c_chip *chip, uint8_t *bytes, int count, bool reads) {
  if (chip->busy_transfers && !--chip->busy_transfers) finish_conversion(chip);
  uint16_t *kept = &chip->registers[chip->pointer & 3];
  for (int each = 0; reads && each < count; each++) bytes[each] = *kept >> (each % 2 ? 0 : 8);
  if (reads || count != 2 || kept == &chip->registers[CONVERSION]) return;
  *kept = bytes[0] << 8 | bytes[1];
  if (kept != &chip->registers[CONFIG]) return;
  bool converts = *kept & IDLE || !(*kept & SINGLE_SHOT);
  chip->busy_transfers = converts ? 2 : 0;
  *kept = converts ? *kept & ~IDLE : *kept | IDLE;
}

static void power_on(struct i2c_chip *chip) {
  memset(chip->registers, 0, sizeof chip->registers);
  chip->pointer = chip->busy_transfers = 0;
  if (chip->kind == MCP23017) chip->registers[IODIR] = 0xFFFF;
  if (chip->kind == ADS1015) chip->registers[CONFIG] = 0x8583;
  chip->is_powered = true;
}

static int transfer(const struct i2c_smbus_ioctl_data *order) {
  bool reads = order->read_write == I2C_SMBUS_READ, is_answered = false;
  bool is_block = order->size == I2C_SMBUS_I2C_BLOCK_DATA;
  if (!is_block && (reads || order->size != I2C_SMBUS_BYTE)) return refuse(EINVAL);
  int count = is_block ? order->data->block[0] : 0, open_channels = 0;
  uint8_t *bytes = is_block ? &order->data->block[1] : NULL, reply[I2C_SMBUS_BLOCK_MAX];
  if (reads) memset(bytes, 0xFF, count);

  for (struct i2c_chip *chip = machine->i2c_chips; chip->kind; chip++) {
    if (!chip->is_powered) power_on(chip);
    if (chip->kind == TCA9548A) open_channels = chip->registers[0];
  }
  for (struct i2c_chip *chip = machine->i2c_chips; chip->kind && !machine->unplugged; chip++) {
    if (chip->address != target) continue;
    if (chip->channel != NOTHING && !(open_channels >> chip->channel & 1)) continue;
    is_answered = true;
    chip->pointer = order->command;
    if (chip->kind == TCA9548A) chip->registers[0] = count && !reads ? bytes[count - 1] : order->command;
    if (chip->kind == ADS1015) converter_transfer(chip, reads ? reply : bytes, count, reads);
    for (int each = 0; chip->kind == MCP23017 && each < count; each++)
      reply[each] = expander_byte(chip, reads ? NULL : &bytes[each]);
    /* Two chips that answer together both pull the line down. */
    for (int each = 0; reads && each < count; each++) bytes[each] &= reply[each];
  }
  await_bus(BYTE_NS * (2 + reads + count));
  __atomic_add_fetch(&machine->i2c_calls, 1, __ATOMIC_RELAXED);
  return is_answered ? 0 : refuse(EREMOTEIO);
}

int i2c_ioctl(unsigned request, void *argument) {
  switch (request) {
  case I2C_FUNCS: *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; return 0;
  case I2C_SLAVE: target = (uintptr_t)argument; return 0;
  case I2C_SMBUS: return transfer(argument);
  default: return refuse(ENOTTY);
  }
}
