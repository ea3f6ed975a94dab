/* Virtual time, which makes a test the same on a loaded machine, and a slow SD card.
 *
 * The monotonic clock moves only while the main thread waits and the program's other threads are
 * idle, and only as far as the test allows. So computing takes no time, and waiting for the disk
 * does. Without FAKE_PI_CLOCK time is real, as a benchmark needs.
 */
#include "fake.h"

#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <time.h>

enum { THREADS = 256, MILLISECOND = 1000000, SECOND = 1000000000 };
/* So that a loop that watches the clock comes to an end. */
enum { READING_NS = 1000 };

/* A GPIO library's own threads make the buzzer's tone, and stay in real time. */
static __thread enum { REAL_TIME, MAIN, HELPER } role;
static int test_socket = -1;
static int64_t allowed_ns;
static pid_t helpers[THREADS];
static int flushes_under_way;
static pthread_mutex_t ticking = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ticked = PTHREAD_COND_INITIALIZER;

static int64_t as_ns(const struct timespec *time) { return time->tv_sec * SECOND + time->tv_nsec; }
static struct timespec as_time(int64_t ns) { return (struct timespec){ns / SECOND, ns % SECOND}; }

static int64_t real_ns(void) {
  struct timespec time;
  REAL(clock_gettime)(CLOCK_MONOTONIC, &time);
  return as_ns(&time);
}

static void real_sleep(int64_t ns) {
  struct timespec time = as_time(ns);
  while (REAL(clock_nanosleep)(CLOCK_MONOTONIC, 0, &time, &time) == EINTR) {}
}

void start_virtual_time(int socket) {
  fcntl(test_socket = socket, F_SETFD, FD_CLOEXEC);
  role = MAIN;
}

int64_t now_ns(void) { return test_socket < 0 ? real_ns() : machine->now_ns; }

static bool is_working(pid_t thread) {
  char path[64], status[128] = "";
  snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
  int file = open(path, O_RDONLY);
  if (file < 0) return false;
  char *name_end = read(file, status, sizeof status - 1) > 0 ? strrchr(status, ')') : NULL;
  close(file);
  return name_end && (name_end[2] == 'R' || name_end[2] == 'D');
}

static bool any_helper_is_working(void) {
  for (int each = 0; each < THREADS; each++)
    if (helpers[each] && is_working(helpers[each])) return true;
  return false;
}

/* It looks twice, since one helper may wake another that has just been looked at. */
static void await_helpers(void) {
  while (any_helper_is_working() || any_helper_is_working()) real_sleep(MILLISECOND / 10);
}

static void move_clock(int64_t ns) {
  pthread_mutex_lock(&ticking);
  if (ns > machine->now_ns) machine->now_ns = ns;
  pthread_cond_broadcast(&ticked);
  pthread_mutex_unlock(&ticking);
}

/* The test sends the time that the program may run to, and gets it back once that is reached. */
static int pass_time(int64_t end_ns) {
  await_helpers();
  while (end_ns > allowed_ns) {
    move_clock(allowed_ns);
    send(test_socket, &allowed_ns, sizeof allowed_ns, MSG_NOSIGNAL);
    ssize_t received = recv(test_socket, &allowed_ns, sizeof allowed_ns, 0);
    if (received < 0 && errno == EINTR) return EINTR;
    if (received <= 0) _exit(1); /* The test has gone. */
  }
  move_clock(end_ns);
  return 0;
}

static void wait_until(int64_t end_ns) {
  if (role == MAIN) {
    while (pass_time(end_ns)) {}
    return;
  }
  pthread_mutex_lock(&ticking);
  while (machine->now_ns < end_ns) pthread_cond_wait(&ticked, &ticking);
  pthread_mutex_unlock(&ticking);
}

static bool keeps_time(void) { return role == HELPER && machine->helpers_keep_time; }

/* Whether the end is still to come. It also returns now and then while time stands still, since
 * the main thread may be waiting for this one. */
static bool await_tick(int64_t end_ns) {
  struct timespec soon = as_time(real_ns() + 20 * MILLISECOND);
  pthread_mutex_lock(&ticking);
  bool is_early = machine->now_ns < end_ns;
  if (is_early) pthread_cond_clockwait(&ticked, &ticking, CLOCK_MONOTONIC, &soon);
  pthread_mutex_unlock(&ticking);
  return is_early;
}

/* The clock moves in steps of a scan, so a helper's short waits are saved up until they fill one. */
static void spend(int64_t ns) {
  static __thread int64_t owed_ns;
  if ((owed_ns += ns) < 10 * MILLISECOND) return;
  wait_until(machine->now_ns + owed_ns - MILLISECOND);
  owed_ns = 0;
}

/* A loop whose bus is too slow never sleeps, so here too it must stop when the test says. */
void stay_busy(int64_t ns) {
  if (!ns) return;
  if (role == REAL_TIME)
    for (int64_t end_ns = real_ns() + ns; real_ns() < end_ns;) {}
  else if (keeps_time())
    spend(ns);
  else
    wait_until(machine->now_ns + ns);
}

/* The Pi's I2C driver sleeps until its interrupt comes, so it leaves the processor free. */
void await_bus(int64_t ns) {
  if (test_socket < 0)
    real_sleep(ns);
  else if (machine->helpers_keep_time)
    stay_busy(ns);
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *time) {
  if (role == REAL_TIME || clock != CLOCK_MONOTONIC) return REAL(clock_gettime)(clock, time);
  if (role == MAIN || keeps_time()) __atomic_add_fetch(&machine->now_ns, READING_NS, __ATOMIC_RELAXED);
  *time = as_time(machine->now_ns);
  return 0;
}

/* A wait with a deadline lasts as long in real time as it was meant to in virtual time. */
static struct timespec real_deadline(const struct timespec *deadline) {
  int64_t left_ns = as_ns(deadline) - machine->now_ns;
  return as_time(real_ns() + (left_ns > 0 ? left_ns : 0));
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                           struct timespec *left) {
  if (role == REAL_TIME || clock != CLOCK_MONOTONIC || flags != TIMER_ABSTIME)
    return REAL(clock_nanosleep)(clock, flags, time, left);
  if (role == MAIN) return pass_time(as_ns(time));
  if (keeps_time()) return spend(as_ns(time) - machine->now_ns), 0;
  struct timespec deadline = real_deadline(time);
  return REAL(clock_nanosleep)(clock, flags, &deadline, left);
}

/* Python's threads take turns by this. Only its size tells a monotonic deadline from a date. */
EXPORT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *time) {
  bool is_date = time->tv_sec > 1000000000;
  struct timespec deadline = is_date || role == REAL_TIME ? *time : real_deadline(time);
  return pthread_cond_clockwait(condition, mutex, is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                &deadline);
}

/* Python's locks. If the main thread waits for a helper that waits for the disk, time must pass. */
static bool taken_while_flushing(sem_t *lock, int64_t end_ns) {
  for (;;) {
    await_helpers();
    if (!sem_trywait(lock)) return true;
    if (!(flushes_under_way || machine->helpers_keep_time) || machine->now_ns >= end_ns) return false;
    wait_until(machine->now_ns + MILLISECOND);
  }
}

EXPORT int sem_wait(sem_t *lock) {
  return role == MAIN && taken_while_flushing(lock, INT64_MAX) ? 0 : REAL(sem_wait)(lock);
}

EXPORT int sem_clockwait(sem_t *lock, clockid_t clock, const struct timespec *time) {
  if (role == REAL_TIME || clock != CLOCK_MONOTONIC) return REAL(sem_clockwait)(lock, clock, time);
  if (role == MAIN && taken_while_flushing(lock, as_ns(time))) return 0;
  if (keeps_time()) {
    while (sem_trywait(lock))
      if (!await_tick(as_ns(time))) return refuse(ETIMEDOUT);
    return 0;
  }
  struct timespec deadline = real_deadline(time);
  if (!REAL(sem_clockwait)(lock, clock, &deadline)) return 0;
  if (errno != ETIMEDOUT) return -1;
  if (role == MAIN) wait_until(as_ns(time));
  return refuse(ETIMEDOUT);
}

/* pyserial waits for bytes by this. */
EXPORT int select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *wait) {
  if (!(reads && wait && keeps_time())) return REAL(select)(count, reads, writes, errors, wait);
  int64_t end_ns = machine->now_ns + wait->tv_sec * SECOND + wait->tv_usec * 1000;
  for (fd_set wanted = *reads;; *reads = wanted) {
    int ready = REAL(select)(count, reads, writes, errors, &(struct timeval){0});
    if (ready || !await_tick(end_ns)) return ready;
  }
}

/* The real disk is spared: its speed is no part of a test. */
static int flush(void) {
  stamp(DISK, true);
  __atomic_add_fetch(&flushes_under_way, 1, __ATOMIC_SEQ_CST);
  if (role == REAL_TIME)
    real_sleep(machine->fsync_ns);
  else
    wait_until(machine->now_ns + machine->fsync_ns);
  __atomic_sub_fetch(&flushes_under_way, 1, __ATOMIC_SEQ_CST);
  stamp(DISK, false);
  return 0;
}

EXPORT int fsync(int file) { return machine ? flush() : REAL(fsync)(file); }
EXPORT int fdatasync(int file) { return machine ? flush() : REAL(fdatasync)(file); }

struct job {
  void *(*run)(void *), *argument;
};

static void *run_helper(void *given) {
  struct job job = *(struct job *)given;
  free(given);
  role = HELPER;
  int place = 0;
  while (!__sync_bool_compare_and_swap(&helpers[place], 0, gettid())) place = (place + 1) % THREADS;
  void *result = job.run(job.argument);
  helpers[place] = 0;
  return result;
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*run)(void *), void *argument) {
  Dl_info code;
  if (role == REAL_TIME || (dladdr(run, &code) && strcasestr(basename(code.dli_fname), "gpio")))
    return REAL(pthread_create)(thread, attributes, run, argument);
  struct job *job = malloc(sizeof *job);
  *job = (struct job){run, argument};
  return REAL(pthread_create)(thread, attributes, run_helper, job);
}
