/* Sends the paths of a Pi's devices to a folder of the test's, and their calls to the models. */
#include "fake.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum kind { ORDINARY, CHIP, LINE, SPI, I2C, REGISTERS };
enum { DESCRIPTORS = 4096 };

struct machine *machine;
static char root[PATH_MAX];
static struct device {
  enum kind kind;
  int number;
} devices[DESCRIPTORS];

static const char *const MOVED[] = {
    "/dev/gpio", "/dev/spidev", "/dev/mem", "/proc/device-tree", "/sys/bus/gpio",
    "/sys/module/spi_bcm2835", "/proc/asound", "/etc/asound.conf", "/dev/i2c",
};

EXPORT size_t machine_size(void) { return sizeof *machine; }

__attribute__((constructor)) static void start(void) {
  const char *folder = getenv("FAKE_PI"), *clock = getenv("FAKE_PI_CLOCK");
  if (!folder) return;
  char path[PATH_MAX];
  snprintf(root, sizeof root, "%s", folder);
  snprintf(path, sizeof path, "%s/machine", folder);
  int file = REAL(open)(path, O_RDWR);
  machine = REAL(mmap)(NULL, sizeof *machine, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (machine == MAP_FAILED) {
    perror(path);
    _exit(1);
  }
  REAL(close)(file);
  if (clock) start_virtual_time(atoi(clock));
  unsetenv("LD_PRELOAD"); /* The program's own children, such as aplay, see no Pi. */
}

static bool starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

static const char *moved(const char *path) {
  static __thread char buffer[2 * PATH_MAX];
  for (size_t each = 0; machine && each < sizeof MOVED / sizeof *MOVED; each++) {
    if (starts_with(path, MOVED[each])) {
      snprintf(buffer, sizeof buffer, "%s%s", root, path);
      return buffer;
    }
  }
  return path;
}

static int remember(int descriptor, enum kind kind, int number) {
  if (descriptor >= 0 && descriptor < DESCRIPTORS)
    devices[descriptor] = (struct device){kind, number};
  return descriptor;
}

static struct device device_of(int descriptor) {
  return descriptor >= 0 && descriptor < DESCRIPTORS ? devices[descriptor] : (struct device){0};
}

/* A device is an empty file, so that permissions and locks work on it as they do on a Pi. */
static int open_file(const char *path, int flags, int mode) {
  int descriptor = REAL(open64)(moved(path), flags, mode);
  if (!machine) return descriptor;
  if (starts_with(path, "/dev/gpiochip")) return remember(descriptor, CHIP, 0);
  if (starts_with(path, "/dev/gpiomem")) return remember(descriptor, REGISTERS, 0);
  if (starts_with(path, "/dev/i2c-1")) return remember(descriptor, I2C, 0);
  if (starts_with(path, "/dev/spidev0."))
    return remember(descriptor, SPI, atoi(strchr(path, '.') + 1));
  return descriptor;
}

int open_line(int pin) { return remember(memfd_create("gpio-line", MFD_CLOEXEC), LINE, pin); }

#define LAST_ARGUMENT(before, type)                                                                \
  ({                                                                                               \
    va_list rest;                                                                                  \
    va_start(rest, before);                                                                        \
    type value = va_arg(rest, type);                                                               \
    va_end(rest);                                                                                  \
    value;                                                                                         \
  })

EXPORT int open(const char *path, int flags, ...) {
  return open_file(path, flags, LAST_ARGUMENT(flags, int));
}
EXPORT int open64(const char *path, int flags, ...) {
  return open_file(path, flags, LAST_ARGUMENT(flags, int));
}
/* What a program that was built with _FORTIFY_SOURCE calls. */
EXPORT int __open_2(const char *path, int flags) { return open_file(path, flags, 0); }
EXPORT int __open64_2(const char *path, int flags) { return open_file(path, flags, 0); }

EXPORT FILE *fopen(const char *path, const char *mode) { return REAL(fopen)(moved(path), mode); }
EXPORT DIR *opendir(const char *path) { return REAL(opendir)(moved(path)); }
EXPORT int access(const char *path, int mode) { return REAL(access)(moved(path), mode); }
EXPORT int stat64(const char *path, struct stat64 *found) {
  return REAL(stat64)(moved(path), found);
}

EXPORT int close(int descriptor) {
  struct device device = device_of(descriptor);
  if (device.kind == LINE) release_line(device.number);
  remember(descriptor, ORDINARY, 0);
  return REAL(close)(descriptor);
}

EXPORT int ioctl(int descriptor, unsigned long request, ...) {
  void *argument = LAST_ARGUMENT(request, void *);
  struct device device = device_of(descriptor);
  switch (device.kind) {
  case CHIP: return chip_ioctl(request, argument);
  case LINE: return line_ioctl(device.number, request, argument);
  case SPI: return spi_ioctl(device.number, request, argument);
  case I2C: return i2c_ioctl(request, argument);
  default: return REAL(ioctl)(descriptor, request, argument);
  }
}

EXPORT void *mmap(void *at, size_t length, int protection, int flags, int file, off_t offset) {
  if (device_of(file).kind == REGISTERS) return map_registers(length);
  return REAL(mmap)(at, length, protection, flags, file, offset);
}
