#include "replay.h"
#include "signature.h"

enum { SLOTS = 1024 };

/* A recording names nodes by their numbers among the members of the signature. */
typedef struct {
  int member;
  bool output, scattered;
} met;

typedef struct {
  int member, word;
} output;

typedef struct {
  int word, member;
  int view, axis; /* either is negative if there is none */
  cpg_dtype dtype;
  int64_t rest; /* of the word, less the address of the node's elements and what moves */
  int twin;     /* an earlier source of the same word, which must agree, or negative */
} source;

typedef struct {
  int roots[CPG_MOST_ROOTS], root_count;
  bool shares;    /* it is no kernel: its root shares a buffer */
  bool is_sequel; /* of the step before */
  bool checks;
  cpg_program program;
  cpg_arguments arguments;
  CPG_LIST(cpg_instruction) instructions;
  CPG_LIST(cpg_word) words;
  CPG_LIST(met) nodes;
  CPG_LIST(output) outputs;
  CPG_LIST(source) sources;
} step;

typedef struct {
  uint64_t hash;
  int64_t length;
  CPG_LIST(uint64_t) signature;
  CPG_LIST(step) steps;
} recording;

static struct {
  recording kept;
  uint64_t last_missed; /* a hash */
  uint64_t spoilt;      /* one that is not worth another try */
} slots[SLOTS];

static struct {
  enum { PLANNING, RECORDING, REPLAYING } mode;
  const cpg_performer *performer;
  cpg_signature signature;
  bool moves[CPG_MOST_MEMBERS]; /* the signature left out this view's offset */
  recording made;
  recording *replayed;
  int next; /* of its steps */
} current;

static int64_t replays;

int64_t cpg_count_replays(void) { return replays; }
bool cpg_replaying(void) { return current.mode == REPLAYING; }

void cpg_spoil_recording(void) {
  if (current.mode == RECORDING) current.mode = PLANNING;
}

static void clear(recording *r) {
  for (int k = 0; k < r->steps.count; k++) {
    const step *each = &r->steps.items[k];
    void *const lists[] = {each->instructions.items, each->words.items, each->nodes.items,
                           each->outputs.items, each->sources.items};
    for (size_t j = 0; j < sizeof lists / sizeof *lists; j++) free(lists[j]);
  }
  free(r->steps.items);
  free(r->signature.items);
  *r = (recording){0};
}

static int number_of(const cpg_array *node) { return node->plan.member - 1; }
static cpg_array *member(int number) { return current.signature.members[number]; }

static int64_t moving_part(const source *s) {
  if (s->axis >= 0) return -cpg_spans(member(s->member))[s->axis].start;
  return s->view < 0 ? 0 : member(s->view)->offset * (int64_t)cpg_dtype_size(s->dtype);
}

static int64_t base_of(const source *s) {
  return s->axis >= 0 ? 0 : (int64_t)(intptr_t)member(s->member)->buffer->data;
}

static step *add_step(cpg_array *const *roots, int count) {
  if (!CPG_PUSH(current.made.steps, (step){.root_count = count})) return NULL;
  step *added = &current.made.steps.items[current.made.steps.count - 1];
  for (int k = 0; k < count; k++) added->roots[k] = number_of(roots[k]);
  return added;
}

static bool add_source(step *to, const cpg_word_source *from) {
  const int view = from->view && current.moves[number_of(from->view)] ? number_of(from->view) : -1;
  source s = {from->word,  number_of(from->node),
              view,        from->node->kind == CPG_NODE_UPDATE ? from->axis : -1,
              from->dtype, 0,
              -1};
  if (from->node->kind == CPG_NODE_CONSTANT) return CPG_PUSH(to->sources, s);
  s.rest = to->words.items[s.word].i64 - base_of(&s) - moving_part(&s);
  for (int k = 0; k < to->sources.count && s.twin < 0; k++)
    if (to->sources.items[k].word == s.word) s.twin = k;
  /* Two arrays that happen to share their memory. */
  if (s.twin >= 0 && s.axis < 0 && to->sources.items[s.twin].member != s.member) return false;
  return (s.twin >= 0 && s.axis < 0 && to->sources.items[s.twin].view == view) ||
         CPG_PUSH(to->sources, s);
}

static bool record_kernel(const cpg_roots *roots, const cpg_kernel *kernel) {
  step *s = kernel->traces ? add_step(roots->nodes, roots->count) : NULL;
  if (!s) return false;
  s->checks = kernel->checks;
  s->program = kernel->program;
  s->arguments = kernel->arguments;
  bool room = true;
  for (int k = 0; room && k < s->program.length; k++)
    room = CPG_PUSH(s->instructions, s->program.instructions[k]);
  for (int k = 0; room && k < s->program.word_count; k++)
    room = CPG_PUSH(s->words, kernel->words[k]);
  for (int k = 0; room && k < kernel->nodes.count; k++) {
    const cpg_array *node = kernel->nodes.items[k];
    room = CPG_PUSH(s->nodes, (met){number_of(node), node->kernel.output, node->kernel.scattered});
  }
  for (int k = 0; room && k < kernel->outputs.count; k++)
    room = CPG_PUSH(s->outputs, (output){number_of(kernel->outputs.items[k].node),
                                         kernel->outputs.items[k].word});
  for (int k = 0; room && k < kernel->sources.count; k++)
    room = add_source(s, &kernel->sources.items[k]);
  s->program.instructions = s->instructions.items;
  s->arguments.words = s->words.items;
  return room;
}

static cpg_status launch_and_record(const cpg_roots *roots, const cpg_roots *sequel, bool *lost) {
  const int first = current.made.steps.count;
  const cpg_status status = current.performer->launch(roots, sequel, lost);
  if (current.mode != RECORDING || current.made.steps.count < first + 2) return status;
  current.made.steps.items[first + 1].is_sequel = true;
  if (!cpg_has_run(sequel->nodes[0])) cpg_spoil_recording();
  return status;
}

static void share_and_record(cpg_array *node) {
  step *s = current.mode == RECORDING ? add_step(&node, 1) : NULL;
  if (s) s->shares = true;
  if (!s) cpg_spoil_recording();
  current.performer->share_buffer(node);
}

static void set_length(int64_t *length) {
  if (*length == current.replayed->length) *length = current.signature.length;
}

static void fill_word(const source *s, cpg_word *words) {
  const cpg_array *node = member(s->member);
  if (node->kind != CPG_NODE_CONSTANT) {
    words[s->word].i64 = base_of(s) + s->rest + moving_part(s);
    return;
  }
  const cpg_scalar value = cpg_cast_scalar(&node->value, node->dtype, s->dtype);
  memcpy(words + s->word, &value, sizeof value);
}

static cpg_status recall(const step *s, cpg_kernel *kernel) {
  const uint64_t stamp = cpg_new_stamp();
  kernel->nodes.count = kernel->outputs.count = kernel->witnesses.count = kernel->report_count = 0;
  kernel->checks = s->checks;
  kernel->presumes = false;
  kernel->program = s->program;
  kernel->arguments = s->arguments;
  kernel->words = s->words.items;
  for (int k = 0; k < s->nodes.count; k++) {
    const met *each = &s->nodes.items[k];
    member(each->member)->kernel =
        (cpg_kernel_notes){.stamp = stamp, .output = each->output, .scattered = each->scattered};
    if (!CPG_PUSH(kernel->nodes, member(each->member))) return CPG_FAIL_HOST_MEMORY();
  }
  for (int k = 0; k < s->outputs.count; k++) {
    const output *each = &s->outputs.items[k];
    if (!CPG_PUSH(kernel->outputs, (cpg_kernel_output){member(each->member), each->word, NULL}))
      return CPG_FAIL_HOST_MEMORY();
  }
  for (int k = 0; k < s->sources.count; k++) fill_word(&s->sources.items[k], kernel->words);
  cpg_arguments *arguments = &kernel->arguments;
  int64_t *const lengths[] = {&arguments->extents[0], &arguments->outputs, &arguments->layout.inner,
                              &arguments->layout.length};
  for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++) set_length(lengths[k]);
  return CPG_OK;
}

cpg_status cpg_obtain_kernel(const cpg_roots *roots, cpg_kernel *kernel) {
  if (current.mode == REPLAYING)
    return recall(&current.replayed->steps.items[current.next++], kernel);
  kernel->traces = current.mode == RECORDING;
  const cpg_status status = cpg_lower(roots->nodes, roots->count, kernel);
  if (current.mode == RECORDING && (status != CPG_OK || !record_kernel(roots, kernel)))
    cpg_spoil_recording();
  return status;
}

/* Slices that started together shared a load, and may have moved apart since. */
static bool twins_agree(const recording *r) {
  for (int k = 0; k < r->steps.count; k++)
    for (int j = 0; j < r->steps.items[k].sources.count; j++) {
      const source *all = r->steps.items[k].sources.items, *s = &all[j];
      if (s->twin >= 0 &&
          s->rest + moving_part(s) != all[s->twin].rest + moving_part(&all[s->twin]))
        return false;
    }
  return true;
}

static cpg_roots roots_of(const step *s) {
  cpg_roots roots = {.count = s ? s->root_count : 0};
  for (int k = 0; k < roots.count; k++) roots.nodes[k] = member(s->roots[k]);
  return roots;
}

/* Clears `*whole` if it had to leave something, as when a sequel could not join this time. */
static cpg_status replay(recording *r, bool *lost, bool *whole) {
  current.mode = REPLAYING;
  current.replayed = r;
  replays++;
  for (int k = 0; k < r->steps.count && !*lost && *whole; k++) {
    const step *s = &r->steps.items[k],
               *later = k + 1 < r->steps.count && s[1].is_sequel ? s + 1 : NULL;
    const cpg_roots roots = roots_of(s), sequel = roots_of(later);
    current.next = k;
    if (s->shares)
      current.performer->share_buffer(roots.nodes[0]);
    else
      CPG_TRY(current.performer->launch(&roots, &sequel, lost));
    if (sequel.count > 0) *whole = cpg_has_run(sequel.nodes[0]), k++;
  }
  return CPG_OK;
}

static cpg_status record(const cpg_plan *plan, recording *into, bool *lost) {
  const cpg_signature *signature = &current.signature;
  const cpg_performer recorder = {launch_and_record, share_and_record,
                                  current.performer->run_ahead};
  current.mode = plan->left_marks ? PLANNING : RECORDING;
  current.made = (recording){.hash = signature->hash, .length = signature->length};
  for (int k = 0; k < signature->member_count; k++) current.moves[k] = cpg_views_memory(member(k));
  for (int k = 0; k < signature->word_count; k++)
    if (!CPG_PUSH(current.made.signature, signature->words[k])) cpg_spoil_recording();
  const cpg_status status = cpg_perform(plan, &recorder, lost);
  const bool keeps = status == CPG_OK && !*lost && current.mode == RECORDING;
  clear(keeps ? into : &current.made);
  if (keeps) *into = current.made;
  return status;
}

static bool matches(const recording *r) {
  const cpg_signature *signature = &current.signature;
  return r->hash == signature->hash && r->signature.count == signature->word_count &&
         memcmp(r->signature.items, signature->words,
                (size_t)signature->word_count * sizeof(uint64_t)) == 0;
}

static cpg_status carry_out(const cpg_request *request, bool may_replay, bool *lost, bool *whole) {
  static cpg_plan plan;
  CPG_TRY(cpg_gather_plan(request, &plan));
  if ((*lost = plan.stale) || plan.nodes.count == 0) return CPG_OK;
  const bool is_signed = may_replay && cpg_sign(request, &plan, &current.signature);
  const uint64_t hash = current.signature.hash;
  __auto_type slot = &slots[hash % SLOTS];
  if (is_signed && matches(&slot->kept) && twins_agree(&slot->kept)) {
    slot->last_missed = 0;
    return replay(&slot->kept, lost, whole);
  }
  cpg_finish_plan(request, &plan);
  const bool came_again = is_signed && slot->last_missed == hash && slot->spoilt != hash;
  if (is_signed) slot->last_missed = hash;
  if (!came_again) return cpg_perform(&plan, current.performer, lost);
  const cpg_status status = record(&plan, &slot->kept, lost);
  if (current.mode != RECORDING) slot->spoilt = hash;
  return status;
}

cpg_status cpg_carry_out(const cpg_request *request, const cpg_performer *performer, bool *lost) {
  bool whole = true;
  current.performer = performer;
  cpg_status status = carry_out(request, !request->alone && !request->frugal, lost, &whole);
  current.mode = PLANNING;
  if (status == CPG_OK && !*lost && !whole) status = carry_out(request, false, lost, &whole);
  return status;
}
