// The link layer of a battery-powered radio, as a product line. Frames wait in a ring, are sent within a window, and
// leave the ring when the peer acknowledges them.
//
// SLEEP and RETRY are each fine alone. Together they are not, unless KEEPALIVE happens to keep the radio awake.
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

#define SLOTS 8
#define TIMEOUT 3
#define MAX_RETRIES 2
#define IDLE_TICKS 2

enum event { SUBMIT, SEND, ACKNOWLEDGED, TICK, CREDIT, RESET };

struct frame {
  uint8_t payload;
  bool urgent;
};

struct link {
  struct frame ring[SLOTS];
  uint8_t oldest, next, free;  // [oldest, next) is in flight, and [next, free) waits
  uint8_t in_flight, waiting;
  uint8_t timer, retries;
  uint8_t credits;
  uint8_t idle;
  uint8_t urgent_waiting;
  uint16_t frames_sent;
  bool awake;
};

static struct link link = {.credits = WINDOW, .awake = true};
static struct frame antenna;

static uint8_t after(uint8_t slot) { return slot + 1 == SLOTS ? 0 : slot + 1; }

static void transmit(struct link *l, uint8_t slot) {
  assert(l->awake);
  antenna = l->ring[slot];
#ifdef STATISTICS
  l->frames_sent++;
#endif
  l->timer = 0;
}

static void submit(struct link *l, uint8_t payload) {
  if (l->in_flight + l->waiting == SLOTS) return;
  l->ring[l->free].payload = payload;
#ifdef URGENT
  l->ring[l->free].urgent = payload >= 0x80;
  if (payload >= 0x80) l->urgent_waiting = 1;
#endif
  l->free = after(l->free);
  l->waiting++;
  l->awake = true;
  l->idle = 0;
}

static void send(struct link *l) {
  if (l->waiting == 0 || l->in_flight == WINDOW) return;
#ifdef BATCH
  // Waking the amplifier for a single frame wastes energy.
  if (l->waiting < 2 && l->in_flight == 0 && !l->urgent_waiting) return;
#endif
#ifdef CREDITS
  if (l->credits == 0) return;
  l->credits--;
#endif
  l->waiting--;
  l->in_flight++;
  if (l->waiting == 0) l->urgent_waiting = 0;
  transmit(l, l->next);
  l->next = after(l->next);
}

static void release(struct link *l) {
  assert(l->in_flight > 0);
  l->oldest = after(l->oldest);
  l->in_flight--;
  l->retries = 0;
  l->timer = 0;
}

static void tick(struct link *l) {
  if (l->in_flight > 0 && ++l->timer == TIMEOUT) {
#ifdef RETRY
    if (l->retries < MAX_RETRIES) {
      l->retries++;
      transmit(l, l->oldest);
      return;
    }
#endif
    release(l);
  }
#ifdef SLEEP
#ifdef KEEPALIVE
  if (l->in_flight > 0) l->idle = 0;
#endif
  if (l->waiting == 0 && l->awake && ++l->idle == IDLE_TICKS) l->awake = false;
#endif
}

static void check(const struct link *l) {
  assert(l->in_flight <= WINDOW);
  assert(l->in_flight + l->waiting <= SLOTS);
  assert((l->oldest + l->in_flight) % SLOTS == l->next);
  assert((l->next + l->waiting) % SLOTS == l->free);
  assert(l->in_flight > 0 || l->timer == 0);
  assert(l->retries <= MAX_RETRIES);
  assert(l->credits <= WINDOW);
  assert(l->waiting > 0 || !l->urgent_waiting);
}

int main(void) {
  for (;;) {
    switch (__VERIFIER_nondet_uchar()) {
      case SUBMIT: submit(&link, __VERIFIER_nondet_uchar()); break;
      case SEND: send(&link); break;
      case ACKNOWLEDGED:
        if (link.in_flight > 0) release(&link);
        break;
      case TICK: tick(&link); break;
#ifdef CREDITS
      case CREDIT:
        if (link.credits < WINDOW) link.credits++;
        break;
#endif
      case RESET: return 0;
    }
    check(&link);
  }
}
