/* A Raspberry Pi 4's kernel devices, for a program that loads this library with LD_PRELOAD.
 *
 * It knows the chips, and nothing of how a board is wired. The test puts the wiring and the
 * sensors' readings into a file that both processes map, and reads the pins from it. The file
 * outlives the program, as a Pi's pins do.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
/* The C library's own function of that name. */
#define REAL(name)                                                                                 \
  ({                                                                                               \
    static __typeof__(&name) found;                                                                \
    found ? found : (found = dlsym(RTLD_NEXT, #name));                                             \
  })
#define BIT(pin) (1ULL << (pin))

enum { PINS = 58, STAMPS = 1 << 16, NOTHING = -1, GROUND = -2, DISK = -3 };

/* What feeds one channel of a converter. With no multiplexer, that is its first sensor. */
struct channel {
  int32_t select_pins[4], sensors[16];
};

/* A button or a reed. While closed, it pulls `pin` low if `other` is ground or is driven low.
 * With its diode the other way round, it lifts `pin` if `other` is high. */
struct contact {
  int32_t pin, other, closed, lifts;
};

struct i2c_chip {
  enum { NO_CHIP, TCA9548A, MCP23017, ADS1015 } kind;
  int32_t address, channel; /* Of the TCA9548A, or NOTHING. */
  int32_t first_input;      /* Of an expander, among the counts. */
  int32_t is_powered;       /* A test clears this for a brown-out. */
  int32_t pointer, busy_transfers;
  uint16_t registers[12];
};

/* Shift registers, whose inputs are the first counts. */
struct chain {
  int32_t load, clock, data, length;
};

/* A pin has begun or ceased to drive high, or the DISK to flush. */
struct stamp {
  int64_t ns;
  int32_t what, level;
};

/* memory.py has the same layout. */
struct machine {
  int64_t fsync_ns;
  double spi_speed; /* As a share of the speed that is asked for. At 0 the bus takes no time. */
  double noise_counts;
  uint64_t stamped_pins;
  double counts[256];
  int32_t converter_fitted[2];
  struct channel channels[2][8];
  struct contact contacts[128];
  struct i2c_chip i2c_chips[10];
  struct chain chain;
  int32_t multiplexers, common_pins[8]; /* These read the first converter's channels instead. */
  int32_t converter_bits;
  int32_t helpers_keep_time; /* Every thread waits in virtual time, as a driver's thread must. */
  int32_t unplugged; /* The cable to all those chips. */

  int64_t now_ns;
  uint64_t outputs, latches, pull_ups;
  int64_t gpio_calls, spi_calls, i2c_calls, register_accesses, rises[PINS], reads[PINS];
  int64_t stamp_count;
  struct stamp stamps[STAMPS];
};

/* NULL in a program that the test did not start. */
extern struct machine *machine;

static inline int refuse(int error) {
  errno = error;
  return -1;
}

/* clock.c */
void start_virtual_time(int socket);
int64_t now_ns(void);
void stay_busy(int64_t ns);
void await_bus(int64_t ns);

/* pins.c */
void stamp(int what, bool level);
void set_pins(uint64_t *field, uint64_t mask, uint64_t values);
uint64_t pin_levels(void);

/* logic.c */
void clock_chain(uint64_t before, uint64_t after);
uint64_t with_logic(uint64_t inputs);

/* spi.c */
int sample(const struct channel *channel);

/* The devices. */
int chip_ioctl(unsigned request, void *argument);
int line_ioctl(int pin, unsigned request, void *argument);
void release_line(int pin);
int spi_ioctl(int select, unsigned request, void *argument);
int i2c_ioctl(unsigned request, void *argument);
void *map_registers(size_t length);

/* files.c */
int open_line(int pin);
