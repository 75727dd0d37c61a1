/* Danielsson's distance transform, which bwdist uses. Each element holds a site, and takes a
 * neighbour's if that is strictly nearer. A sweep visits the columns in turn, and scans each down
 * and back up. Which of two equally near sites an element ends with, and the few that miss their
 * nearest, depend on that order.
 *
 * So that order's result is found by guessing and correcting. Bands of columns, and chunks of a
 * column, all start at once. Each runs again whenever what it was handed has changed. A band
 * is first handed the nearest sites behind it, which is nearly always what the sweep brings. */
#ifndef CPG_TOOLBOXES_SWEEPS_H
#define CPG_TOOLBOXES_SWEEPS_H

#include "../routines/team.h"
#include "../scalar.h"

#define CPG_SWEEP_TEAM 512
#define CPG_SWEEP_CHUNK 4
#define CPG_SWEEP_BAND 8
#define CPG_SWEEP_REACH 128     /* of the search for a guess */
#define CPG_NO_SITE 0xffffffffU /* any other is a column, above 16 bits of row */

/* Single precision is the package's, and can make a tie. `metric` is a cpg_metric, and the
 * Euclidean one is squared. */
CPG_FUNCTION cpg_f32 cpg_site_cost(cpg_u32 site, int row, int column, int metric) {
  if (site == CPG_NO_SITE) return cpg_infinity_f32();
  const int down = (int)(site & 0xffffU) - row, across = (int)(site >> 16) - column;
  if (metric == 0) return (cpg_f32)(down * down + across * across);
  const int a = down < 0 ? -down : down, b = across < 0 ? -across : across;
  const cpg_f32 more = (cpg_f32)(a > b ? a : b), less = (cpg_f32)(a > b ? b : a);
  return metric == 1 ? more : metric == 2 ? more + less : fmaf(0.41421356F, less, more);
}

/* Scans one column in `direction`, 1 or -1. An element is offered the site of the one before it,
 * and then those of its three neighbours in the column `beside`, unless that is null. Tells whether
 * the result differs from `seen`, unless that is null. `marks` are shared, and hold values of
 * `*clock`. */
CPG_FUNCTION int cpg_scan_sites(const cpg_u32 *own, const cpg_u32 *beside, cpg_u32 *out,
                                const cpg_u32 *seen, int rows, int column, int direction,
                                int metric, cpg_u32 *ends, int *marks, int *clock) {
  const int top = direction > 0 ? 0 : rows - 1, began = ++*clock;
  cpg_u32 carried = CPG_NO_SITE;
  for (int first = 0; first < rows; first += CPG_SWEEP_TEAM * CPG_SWEEP_CHUNK) {
    /* An element takes the site before it if that costs less than `limit`, and else has `base`. */
    cpg_u32 base[CPG_KEPT(CPG_SWEEP_TEAM)][CPG_SWEEP_CHUNK];
    cpg_f32 limit[CPG_KEPT(CPG_SWEEP_TEAM)][CPG_SWEEP_CHUNK];
    cpg_u32 held[CPG_KEPT(CPG_SWEEP_TEAM)][CPG_SWEEP_CHUNK];
    cpg_u32 handed[CPG_KEPT(CPG_SWEEP_TEAM)];
    int is_due[CPG_KEPT(CPG_SWEEP_TEAM)];
    const int members = cpg_min_i32((rows - first - 1) / CPG_SWEEP_CHUNK + 1, CPG_SWEEP_TEAM);
    CPG_EACH(member, members) {
      const int me = CPG_OWN(member);
      CPG_UNROLLED
      for (int k = 0; k < CPG_SWEEP_CHUNK; k++) {
        const int step = cpg_min_i32(first + member * CPG_SWEEP_CHUNK + k, rows - 1);
        const int row = top + step * direction;
        base[me][k] = own[row];
        cpg_f32 least = cpg_site_cost(base[me][k], row, column, metric);
        limit[me][k] = least;
        CPG_UNROLLED
        for (int near = -1; near <= 1; near++) {
          if (!beside || step + near < 0 || step + near >= rows) continue;
          const cpg_u32 site = beside[row + near * direction];
          const cpg_f32 cost = cpg_site_cost(site, row, column, metric);
          if (cost >= least) continue;
          base[me][k] = site;
          least = cost;
          limit[me][k] = cpg_from_bits_f32(cpg_bits_f32(cost) + 1);
        }
      }
      handed[me] = member == 0 ? carried : CPG_NO_SITE;
      is_due[me] = 1;
      ends[member] = CPG_NO_SITE;
    }
    for (;;) {
      const int now = ++*clock;
      CPG_EACH(member, members) {
        const int me = CPG_OWN(member);
        if (member >= members || !is_due[me]) continue;
        cpg_u32 site = handed[me];
        CPG_UNROLLED
        for (int k = 0; k < CPG_SWEEP_CHUNK; k++) {
          const int row = top + (first + member * CPG_SWEEP_CHUNK + k) * direction;
          if (!(cpg_site_cost(site, row, column, metric) < limit[me][k])) site = base[me][k];
          held[me][k] = site;
        }
        if (ends[member] != site) marks[0] = now;
        ends[member] = site;
      }
      const int is_settled = marks[0] != now;
      const cpg_u32 last = ends[members - 1];
      CPG_EACH(member, members) {
        const int me = CPG_OWN(member);
        is_due[me] = member > 0 && ends[member - 1] != handed[me];
        if (is_due[me]) handed[me] = ends[member - 1];
        CPG_UNROLLED
        for (int k = 0; k < CPG_SWEEP_CHUNK; k++) {
          const int step = first + member * CPG_SWEEP_CHUNK + k, row = top + step * direction;
          if (!is_settled || step >= rows) continue;
          if (seen && seen[row] != held[me][k]) marks[1] = began;
          out[row] = held[me][k];
        }
      }
      if (!is_settled) continue;
      carried = last;
      break;
    }
  }
  return marks[1] == began;
}

/* The words of a sweep: the sites before and after it, a spare column for each band, the rows, the
 * columns, the direction, the metric, the round, whether it is the sweep's first, the round in
 * which each band is next due (for even and for odd rounds), the mask, a guess of each band's last
 * column, and null or a flag to raise if any band is due. */
CPG_FUNCTION int cpg_last_of_band(int band, const cpg_word *words) {
  const int step = (band + 1) * CPG_SWEEP_BAND - 1;
  return words[5].i64 > 0 ? step : (int)words[4].i64 - 1 - step;
}

/* For each row of each band but the last: the latest site in that row, into the spare column. */
CPG_FUNCTION void cpg_look_along_rows(cpg_i64 index, const cpg_word *words) {
  const int rows = (int)words[3].i64, direction = (int)words[5].i64;
  const int band = (int)index / rows, row = (int)index % rows;
  const int reach = cpg_min_i32((band + 1) * CPG_SWEEP_BAND, CPG_SWEEP_REACH);
  const int last = cpg_last_of_band(band, words);
  cpg_u32 site = CPG_NO_SITE;
  for (int back = 0; back < reach && site == CPG_NO_SITE; back += CPG_SWEEP_BAND) {
    CPG_UNROLLED
    for (int k = CPG_SWEEP_BAND - 1; k >= 0; k--) {
      const int column = last - (back + k) * direction;
      if (((const cpg_b8 *)words[10].in)[column * rows + row]) site = (cpg_u32)(column << 16 | row);
    }
  }
  ((cpg_u32 *)words[2].out)[index] = site;
}

/* Likewise the nearest of those. A sweep mostly leaves a tie to the site that it scans first. */
CPG_FUNCTION void cpg_guess_site(int metric, cpg_i64 index, const cpg_word *words) {
  const int rows = (int)words[3].i64, direction = (int)words[5].i64, row = (int)index % rows;
  const int column = cpg_last_of_band((int)index / rows, words);
  const cpg_u32 *latest = (const cpg_u32 *)words[2].in + index - row;
  const cpg_u32 own = ((const cpg_u32 *)words[0].in)[column * rows + row];
  const cpg_f32 own_cost = cpg_site_cost(own, row, column, metric);
  cpg_u32 best = own;
  cpg_f32 least = own_cost;
  for (int apart = 0; apart < CPG_SWEEP_REACH; apart += CPG_SWEEP_CHUNK) {
    if (cpg_site_cost((cpg_u32)apart, 0, 0, metric) > least) break;
    CPG_UNROLLED
    for (int k = 0; k < 2 * CPG_SWEEP_CHUNK; k++) {
      const int other = row + (apart + k / 2) * (k & 1 ? -direction : direction);
      const cpg_u32 site = latest[cpg_min_i32(cpg_max_i32(other, 0), rows - 1)];
      const cpg_f32 cost = cpg_site_cost(site, row, column, metric);
      if (k & 1 ? cost > least : cost >= least) continue;
      best = site;
      least = cost;
    }
  }
  ((cpg_u32 *)words[11].out)[index] = least < own_cost ? best : own;
}

/* A band may read the column before it while that is written. It is then due again anyway.
 * `ends` and `marks` are shared. */
CPG_FUNCTION void cpg_sweep_by(int metric, cpg_i64 band, const cpg_word *words, cpg_u32 *ends,
                               int *marks) {
  const cpg_u32 *before = (const cpg_u32 *)words[0].in;
  cpg_u32 *after = (cpg_u32 *)words[1].out;
  const int rows = (int)words[3].i64, columns = (int)words[4].i64, direction = (int)words[5].i64;
  const int is_first = (int)words[8].i64;
  const cpg_i64 round = words[7].i64;
  cpg_i64 *due = (cpg_i64 *)words[9].out + 2 * band;
  if (!is_first && due[round & 1] != round) return;
  cpg_u32 *spare = (cpg_u32 *)words[2].out + band * rows;
  const cpg_u32 *guess = (const cpg_u32 *)words[11].in + band * rows;
  const int first = (int)band * CPG_SWEEP_BAND, end = cpg_min_i32(first + CPG_SWEEP_BAND, columns);
  int clock = 0, has_changed = 0;
  CPG_EACH(member, CPG_SWEEP_TEAM) {
    if (member < 2) marks[member] = 0;
    const cpg_i64 start = direction > 0 ? 0 : (cpg_i64)(columns - 1) * rows;
    for (int row = member; band == 0 && row < rows; row += CPG_SWEEP_TEAM)
      after[start + row] = before[start + row];
  }
  for (int step = band == 0 ? 1 : first; step < end; step++) {
    const int column = direction > 0 ? step : columns - 1 - step;
    const cpg_i64 start = (cpg_i64)column * rows;
    const cpg_u32 *beside = after + start - (cpg_i64)direction * rows, *seen = after + start;
    if (is_first && step == first) beside = guess - rows;
    if (is_first) seen = step == end - 1 && end < columns ? guess : 0;
    cpg_scan_sites(before + start, beside, spare, 0, rows, column, direction, metric, ends, marks,
                   &clock);
    has_changed = cpg_scan_sites(spare, 0, after + start, seen, rows, column, -direction, metric,
                                 ends, marks, &clock);
    if (!is_first && !has_changed) return;
  }
  if (!has_changed || end == columns) return;
  CPG_EACH(member, 1) {
    if (member > 0) continue;
    due[2 + ((round + 1) & 1)] = round + 1;
    if (words[12].out) *(cpg_i64 *)words[12].out = 1;
  }
}

/* Finding costs is most of the work, so the usual metric has code of its own. */
CPG_FUNCTION void cpg_guess_sites(cpg_i64 index, const cpg_word *words) {
  if (words[6].i64 == 0)
    cpg_guess_site(0, index, words);
  else
    cpg_guess_site((int)words[6].i64, index, words);
}

CPG_FUNCTION void cpg_sweep_band(cpg_i64 band, const cpg_word *words) {
  CPG_SHARED cpg_u32 ends[CPG_SWEEP_TEAM];
  CPG_SHARED int marks[2];
  if (words[6].i64 == 0)
    cpg_sweep_by(0, band, words, ends, marks);
  else
    cpg_sweep_by((int)words[6].i64, band, words, ends, marks);
}

/* Words: the mask, the sites, and the rows. */
CPG_FUNCTION void cpg_start_sites(cpg_i64 index, const cpg_word *words) {
  const cpg_u32 at = (cpg_u32)index, rows = (cpg_u32)words[2].i64;
  ((cpg_u32 *)words[1].out)[at] =
      ((const cpg_b8 *)words[0].in)[at] ? at / rows << 16 | at % rows : CPG_NO_SITE;
}

/* Words: the sites, the distances, null or the places, the rows, the columns, the metric, and a
 * flag to raise if another sweep would change anything. */
CPG_FUNCTION void cpg_read_sites(cpg_i64 index, const cpg_word *words) {
  const cpg_u32 *sites = (const cpg_u32 *)words[0].in, site = sites[index];
  const int rows = (int)words[3].i64, columns = (int)words[4].i64, metric = (int)words[5].i64;
  const int row = (int)index % rows, column = (int)index / rows;
  const cpg_f32 cost = cpg_site_cost(site, row, column, metric);
  int can_improve = 0;
  CPG_UNROLLED
  for (int k = 0; k < 9; k++) {
    const int i = cpg_min_i32(cpg_max_i32(row + k % 3 - 1, 0), rows - 1);
    const int j = cpg_min_i32(cpg_max_i32(column + k / 3 - 1, 0), columns - 1);
    can_improve |= cpg_site_cost(sites[j * rows + i], row, column, metric) < cost;
  }
  if (can_improve) *(cpg_i64 *)words[6].out = 1;
  ((cpg_f32 *)words[1].out)[index] = metric == 0 ? sqrtf(cost) : cost;
  if (words[2].out)
    ((cpg_u32 *)words[2].out)[index] =
        site == CPG_NO_SITE ? 0 : (site >> 16) * (cpg_u32)rows + (site & 0xffffU) + 1;
}

#endif
