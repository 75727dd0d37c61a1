/* Arrays that were worked out from a mask or an index, kept for its next use. They are leaves, so
 * they do not keep their source alive. */
#include "node.h"
#include "steps.h"

enum { MOST_ENTRIES = 32 };

typedef struct {
  cpg_source source;
  cpg_derivation what;
  cpg_array *derived; /* NULL in a free entry */
  uint64_t used;
} entry;

static entry entries[MOST_ENTRIES];

static void drop(entry *e) {
  cpg_array *derived = e->derived;
  *e = (entry){0};
  cpg_release(derived);
}

static void drop_all(void) {
  for (int k = 0; k < MOST_ENTRIES; k++) drop(&entries[k]);
}

void cpg_forget_derived(cpg_array *source) {
  source->has_derived = false;
  for (int k = 0; k < MOST_ENTRIES; k++)
    if (entries[k].source.array == source) drop(&entries[k]);
}

static bool subtracts_one(const cpg_array *x) {
  if (x->kind != CPG_NODE_MAP || x->map.operation != CPG_OP_wrap_minus) return false;
  const cpg_array *term = cpg_input(x, 1);
  return term->kind == CPG_NODE_CONSTANT && term->dtype == CPG_INT64 && term->count == 1 &&
         term->value.words[0].i64 == 1;
}

cpg_source cpg_in_source(cpg_scope *s, cpg_array *x, int64_t length) {
  bool from_one = false;
  for (; !cpg_stopped(s); x = cpg_input(x, 0)) {
    if (!from_one && subtracts_one(x))
      from_one = true;
    else if (!(x->kind == CPG_NODE_VIEW && (x->flags & CPG_RESHAPE)) &&
             !(x->kind == CPG_NODE_CAST && x->dtype == CPG_INT64))
      break;
  }
  return (cpg_source){cpg_stopped(s) ? NULL : cpg_in_also(s, x), from_one, length};
}

/* A lost bet changes a pending node, and another tool may write to memory that it has lent. */
static bool is_steady(const cpg_array *x) {
  if (cpg_evaluating() || (x->flags & (CPG_SPECULATIVE | CPG_STALE))) return false;
  if (x->kind == CPG_NODE_VIEW) return is_steady(cpg_input(x, 0));
  return !x->buffer || !x->buffer->lender.release;
}

cpg_array *cpg_in_kept(cpg_scope *s, cpg_source source, cpg_derivation what, cpg_array *derived) {
  if (!cpg_stopped(s) && !cpg_is_leaf(derived)) s->status = cpg_evaluate(derived);
  if (cpg_stopped(s)) return NULL;
  if (!is_steady(source.array)) return derived;
  entry *oldest = entries;
  for (int k = 1; k < MOST_ENTRIES; k++)
    if (entries[k].used < oldest->used) oldest = &entries[k];
  drop(oldest);
  *oldest = (entry){source, what, cpg_retain(derived), cpg_new_stamp()};
  source.array->has_derived = true;
  cpg_on_trim(drop_all);
  return derived;
}

cpg_array *cpg_in_recalled(cpg_scope *s, cpg_source source, cpg_derivation what) {
  for (int k = 0; !cpg_stopped(s) && source.array->has_derived && k < MOST_ENTRIES; k++) {
    entry *e = &entries[k];
    if (e->source.array != source.array || e->source.from_one != source.from_one ||
        e->source.length != source.length || e->what != what)
      continue;
    e->used = cpg_new_stamp();
    return cpg_in_also(s, e->derived);
  }
  return NULL;
}
