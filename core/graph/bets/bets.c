/* Octave decides whether a result is complex by looking at all of it. A node is typed before that,
 * and so may rest on one of two bets:
 *
 *   that it is real       as for `sqrt (x)`. Any element can refute this, by raising the flag.
 *   that an operand is    as for `z .* w`, which differs from the real product if `z` has no
 *   truly complex         imaginary part. Any element can prove this, and the operand is then
 *                         called a witness.
 *
 * Proof usually comes from the first few points, so the host goes on while the kernel still runs.
 * Only a sample of points report, and a witness that none has seen is looked at whole. So the
 * sample decides how much work is done, and never a result. */
#include "bets.h"
#include "core/base/interrupt.h"
#include "core/device/stream.h"

enum { SAMPLED_POINTS = 256 };

static cpg_u32 stamp; /* of the latest launch, since the one before may still be reporting */

void cpg_address_reports(cpg_kernel *kernel) {
  const int64_t points = kernel->arguments.outputs * kernel->arguments.layout.length;
  const cpg_u64 share = UINT32_MAX / (cpg_u64)cpg_divide_up(points, SAMPLED_POINTS);
  cpg_mailbox *mailbox = cpg_started_backend()->mailbox();
  if (stamp == UINT32_MAX) memset(mailbox->reports, 0, sizeof mailbox->reports);
  stamp = stamp % UINT32_MAX + 1;
  for (int k = 0; k < kernel->report_count; k++) {
    cpg_word *words = &kernel->words[kernel->report_words[k]];
    words[0].out = mailbox->reports[k];
    words[1].u64 = (cpg_u64)stamp << 32 | share;
  }
}

static int witnesses_in(const cpg_kernel *kernel, int report) {
  return (int)cpg_least(kernel->witnesses.count - report * CPG_WITNESSES_PER_REPORT,
                        CPG_WITNESSES_PER_REPORT);
}

/* Slots are overwritten, so what has been read of them is kept. */
static struct { cpg_u32 stamp, bits[CPG_MOST_REPORTS]; } seen;

/* The lowest bit of each four says whether any of the lower three was set. */
static cpg_u32 nonzero_exponents(cpg_u32 news) {
  return (news | news >> 1 | news >> 2) & 0x11111111;
}

/* Gives whether there is no more to hear. */
static bool read_reports(const cpg_kernel *kernel) {
  if (seen.stamp != stamp) memset(&seen, 0, sizeof seen);
  seen.stamp = stamp;
  bool all = true;
  for (int k = 0; k < kernel->report_count; k++) {
    const volatile cpg_u64 *slots = cpg_started_backend()->mailbox()->reports[k];
    for (int slot = 0; slot < CPG_REPORT_SLOTS; slot++) {
      const cpg_u64 news = slots[slot];
      if (news >> 32 == stamp) seen.bits[k] |= nonzero_exponents((cpg_u32)news);
    }
    all &= __builtin_popcount(seen.bits[k]) == witnesses_in(kernel, k);
  }
  return all;
}

static cpg_status poll_reports(void *kernel, bool *done) {
  *done = read_reports(kernel);
  return *done ? CPG_OK : cpg_streams()->finish_stream(cpg_streams()->current(), done);
}

cpg_status cpg_await_reports(const cpg_kernel *kernel) {
  return cpg_await(poll_reports, (void *)kernel);
}

static bool was_seen(const cpg_kernel *kernel, int k) {
  const int report = k / CPG_WITNESSES_PER_REPORT;
  if (report >= kernel->report_count) return false;
  const int later = witnesses_in(kernel, report) - 1 - k % CPG_WITNESSES_PER_REPORT;
  return seen.bits[report] >> 4 * later & 1;
}

void cpg_withdraw_bets_on(const cpg_array *x) {
  for (const cpg_edge *edge = x->users; edge; edge = edge->next)
    if (cpg_presumes(edge->user) && edge->user->depth > 0) edge->user->flags |= CPG_STALE;
}

static void doubt(cpg_array *x) {
  x->flags |= CPG_DOUBTED;
  cpg_withdraw_bets_on(x);
}

void cpg_doubt_witnesses(const cpg_kernel *kernel) {
  for (int k = 0; k < kernel->witnesses.count; k++)
    if (kernel->witnesses.items[k].needed) doubt(kernel->witnesses.items[k].node);
}

bool cpg_judge_reports(const cpg_kernel *kernel) {
  bool won = true;
  read_reports(kernel);
  for (int k = 0; k < kernel->witnesses.count; k++) {
    const cpg_witness *witness = &kernel->witnesses.items[k];
    /* What was computed from a lost bet proves nothing. */
    if (was_seen(kernel, k) && won) witness->node->facts |= CPG_FACT_IMAGINARY;
    if (was_seen(kernel, k) || !witness->needed) continue;
    doubt(witness->node);
    won = false;
  }
  return won;
}
