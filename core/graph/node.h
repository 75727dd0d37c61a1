/* An array is a node of the graph: stored data, or a pending operation on other nodes. Running
 * turns a pending node into a stored one, and lets go of its inputs. */
#ifndef CPG_NODE_H
#define CPG_NODE_H

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/program.h"
#include "cpgpu/gradients/rule.h"

typedef enum {
  /* Leaves. */
  CPG_NODE_STORED, /* always contiguous */
  CPG_NODE_CONSTANT,
  CPG_NODE_IOTA,
  /* Elementwise, with broadcasting. */
  CPG_NODE_MAP,
  CPG_NODE_CAST,
  CPG_NODE_SELECT, /* mask, a, b */
  /* The rest. */
  CPG_NODE_VIEW,   /* strides over the input's linear order */
  CPG_NODE_TAKE,   /* source, indices */
  CPG_NODE_UPDATE, /* old, value: the value inside the spans, the old one elsewhere */
  /* Products whose elements are short sums: see product.h. */
  CPG_NODE_PRODUCT,        /* a, b */
  CPG_NODE_SPARSE_PRODUCT, /* starts, indices, values, the full operand */
  CPG_NODE_CALL,           /* a result of a primitive, with any number of inputs: see call.h */
  CPG_NODE_REDUCE,         /* the operand, and for a product its weights */
  CPG_NODE_WRITE /* a view or take of stored data, value: overwrites that data when it runs */
} cpg_node_kind;

enum {
  CPG_SPECULATIVE = 1 << 0,   /* typed on a bet, its own or a pending input's: see bets.c */
  CPG_STALE = 1 << 1,         /* an input has been typed again since this node was */
  CPG_LEFT_DOMAIN = 1 << 2,   /* its own check failed */
  CPG_HAS_REDUCTION = 1 << 3, /* depended on a pending reduction when it was recorded */
  CPG_RESHAPE = 1 << 4,       /* a view that keeps the linear order of all elements */
  CPG_COVERS = 1 << 5,        /* a view that reads every element of its input */
  CPG_ASKED = 1 << 6,         /* computed once already, without being stored */
  CPG_BOUNDED = 1 << 7,       /* `lowest` and `highest` are set */
  CPG_VALUE_KNOWN = 1 << 8,   /* `value` is set */
  CPG_KEEPS_COMPLEX = 1 << 9, /* a cast whose result is never narrowed */
  CPG_COUNTED = 1 << 10,      /* included in `cpg_backlog.operations` */
  CPG_DOUBTED = 1 << 11,      /* a kernel that took it for complex saw no imaginary part */
  CPG_DEAD = 1 << 12,
  CPG_SURVEYED = 1 << 13, /* what survey.c noted of its elements still holds */
  CPG_MULTIPLE =
      1 << 14,           /* it was made as an array times or over a scalar, and not written since */
  CPG_COMPUTED = 1 << 15 /* a constant that stands for a kernel's result: the rules may not look */
};

/* Another tool, whose memory a buffer holds. */
typedef struct {
  void *owner;
  void (*release)(void *owner); /* NULL for the library's own memory */
} cpg_lender;

typedef struct {
  int64_t references; /* a lender has one too, so that its memory is never written */
  size_t bytes;
  void *data;
  cpg_lender lender;
} cpg_buffer;

/* An input of `user`, and a link in the input's list of users. */
typedef struct cpg_edge {
  cpg_array *input, *user;
  struct cpg_edge *next, **previous;
} cpg_edge;

typedef union {
  cpg_word words[CPG_SCALAR_WORDS];
  cpg_c128 widest;
} cpg_scalar;

/* What the planner notes of a node; see plan.c. */
typedef struct {
  uint64_t stamp, position;
  int64_t support;
  int weight, level, level_anywhere;
  int stage;         /* 1 more than its number among those of a stencil */
  int member;        /* likewise in a signature */
  const char *store; /* why it is to be stored; NULL if it is not */
  bool required, asked, several, expanded, partial, loaded, crossed;
} cpg_plan_notes;

/* What lowering notes of a node; see lower.c. */
typedef struct {
  uint64_t stamp;
  int place, value;
  bool output, scattered, lets_go, witnessed;
} cpg_kernel_notes;

/* What a node was before it was made to look stored; see trial.c. */
typedef struct {
  cpg_array *next;
  cpg_node_kind kind;
  unsigned flags, facts;
} cpg_trial_notes;

/* What the tapes know of a node; see tape/tape.h. */
typedef struct {
  uint64_t number, tapes;
  uint64_t born;       /* `cpg_bracket_count` when it was made */
  uint64_t revived_in; /* the backlog's `round` in which a backward pass last counted it */
  int keepers;         /* the users that only save it */
  bool was_complex;
  bool is_spread;   /* far larger than what it is computed from */
  bool is_stand_in; /* for the target of a write, as it was */
} cpg_trace_notes;

struct cpg_array {
  cpg_node_kind kind;
  cpg_dtype dtype;
  unsigned flags, facts;
  int rank, input_count;
  int place; /* where it was recorded, if a profile was running */
  int depth; /* bounds the longest chain of pending inputs; 0 for a leaf, and until it is typed */
  int64_t count;
  int64_t held;    /* references from outside the graph */
  cpg_edge *users; /* references from inside it */
  int64_t viewed;  /* how many elements the views among those have */
  cpg_edge *inputs;
  int64_t lowest, highest;
  cpg_buffer *buffer; /* NULL while pending, and if empty */
  cpg_scalar value;
  union {
    struct {
      const cpg_rules *rules;
      cpg_operation operation;
      cpg_typing typing;
    } map;
    cpg_dtype cast;
    struct cpg_call_record *call;
    struct {
      int64_t offset; /* of a view */
      /* The last statement in which a library may hold its address, and it is not copied unasked.
       */
      uint64_t lent_until;
    };
    struct {
      cpg_layout layout; /* of the operand of a take or a reduction, or of a product's terms */
      cpg_reduction reduction;
      cpg_code line; /* of a sparse product, with its scale */
      double scale;
    };
  };
  cpg_array *newer, *older; /* in the backlog */
  uint64_t pinned_in;       /* the backlog's `round`, if its bytes are counted there */
  uint64_t visited;         /* for walks that need no other notes */
  uint64_t free_of_calls;   /* `cpg_call_epoch`, if it is known to need no pending call */
  cpg_plan_notes plan;
  cpg_kernel_notes kernel;
  cpg_trial_notes trial;
  cpg_trace_notes trace;
  bool has_usual_size;
  bool has_derived; /* derived.c may be keeping something for it */
  int64_t dims[];   /* followed by a view's strides or an update's spans, and then the inputs */
};

typedef CPG_LIST(cpg_array *) cpg_nodes;

/* The pending nodes recorded since work last ran for all variables. */
typedef struct {
  cpg_array *oldest, *newest;
  int operations;
  int64_t largest_bytes;
  int64_t pinned_bytes; /* stored, and kept alive by pending nodes alone */
  uint64_t round, statement;
} cpg_backlog_state;

extern cpg_backlog_state cpg_backlog;
extern uint64_t cpg_bracket_count;
extern uint64_t cpg_call_epoch; /* changes when calls that had run become pending again */

static inline cpg_array *cpg_input(const cpg_array *node, int k) { return node->inputs[k].input; }
static inline bool cpg_is_leaf(const cpg_array *node) { return node->kind <= CPG_NODE_IOTA; }
static inline bool cpg_is_plain_constant(const cpg_array *node) {
  return node->kind == CPG_NODE_CONSTANT && !(node->flags & CPG_COMPUTED);
}
static inline bool cpg_is_elementwise(const cpg_array *node) {
  return node->kind >= CPG_NODE_MAP && node->kind <= CPG_NODE_SELECT;
}
static inline bool cpg_has_run(const cpg_array *node) {
  return cpg_is_leaf(node) || (node->flags & CPG_DEAD);
}
static inline bool cpg_views_memory(const cpg_array *node) {
  return node->kind == CPG_NODE_VIEW && cpg_input(node, 0)->kind == CPG_NODE_STORED;
}
static inline bool cpg_is_product(const cpg_array *node) {
  return node->kind == CPG_NODE_PRODUCT || node->kind == CPG_NODE_SPARSE_PRODUCT;
}
static inline bool cpg_weighs(const cpg_array *node) {
  return node->kind == CPG_NODE_REDUCE && node->input_count == 2;
}
static inline bool cpg_presumes(const cpg_array *node) {
  return node->kind == CPG_NODE_MAP && node->map.typing.presumes_complex;
}
static inline bool cpg_may_need_calls(const cpg_array *node) {
  return !cpg_is_leaf(node) && node->free_of_calls != cpg_call_epoch;
}
static inline int64_t *cpg_strides(cpg_array *view) { return view->dims + view->rank; }
static inline cpg_span *cpg_spans(cpg_array *update) {
  return (cpg_span *)(update->dims + update->rank);
}
static inline size_t cpg_bytes(const cpg_array *node) {
  return (size_t)node->count * cpg_dtype_size(node->dtype);
}
static inline cpg_layout cpg_layout_along(const cpg_array *x, int axis) {
  cpg_layout layout = {1, cpg_dim(x, axis), 1};
  for (int k = 0; k < x->rank && x->count > 0; k++)
    if (k != axis) *(k < axis ? &layout.inner : &layout.outer) *= x->dims[k];
  return layout;
}

/* node.c */

/* A held node, linked to its inputs. Fill in what its kind needs, then call `cpg_record`. */
cpg_status cpg_new_node(cpg_node_kind kind, const cpg_shape *shape, int input_count,
                        cpg_array *const *inputs, cpg_array **out);
/* The same, with the shape of `model`. */
cpg_status cpg_new_node_like(cpg_node_kind kind, const cpg_array *model, int input_count,
                             cpg_array *const *inputs, cpg_array **out);
cpg_status cpg_new_buffer(size_t bytes, cpg_buffer **out);
void cpg_release_buffer(cpg_buffer *buffer);
/* Makes `node` stored, taking over a reference to `buffer`. */
void cpg_publish(cpg_array *node, cpg_buffer *buffer);
void cpg_join_backlog(cpg_array *node);
void cpg_leave_backlog(cpg_array *node);
/* Whether `node` is a view that keeps a much larger array alive, with no other need of it. */
bool cpg_wastes_memory(const cpg_array *node);
/* A number that no node's stamps hold yet. */
uint64_t cpg_new_stamp(void);
/* Those that were kept for the next ones to be made. */
void cpg_free_spare_nodes(void);
/* Between these calls, which nest, a node that dies gives up its data and inputs but stays
 * readable, marked CPG_DEAD. */
void cpg_begin_evaluation(void);
void cpg_end_evaluation(void);
bool cpg_evaluating(void);

/* resolve.c */

/* Sets the type, facts and bounds of a pending node from its inputs, which it may have to run. */
cpg_status cpg_resolve(cpg_array *node);
/* Sets those of a leaf from its type and, for a constant, its value. */
void cpg_resolve_leaf(cpg_array *node, cpg_dtype dtype);
/* Keeps of what is known of `node` only what also holds for `other`. */
void cpg_merge_knowledge(cpg_array *node, const cpg_array *other);
cpg_scalar cpg_cast_scalar(const cpg_scalar *value, cpg_dtype from, cpg_dtype to);

/* record.c */

/* Types a new pending node and runs whatever is due. On failure it releases the node. */
cpg_status cpg_record(cpg_array *node, cpg_array **out);
/* Likewise, but leaves the reference with the caller. */
cpg_status cpg_admit(cpg_array *node);

/* fold.c */

/* Whether every back end gives the same bits. `variant` is the typing's, and may be NULL. */
bool cpg_is_exact(cpg_operation operation, const cpg_variant *variant);
/* Makes a typed scalar a constant, if the host knows its inputs and can compute it. */
bool cpg_fold(cpg_array *node);
/* The input that alone keeps the host from that, or NULL. */
cpg_array *cpg_sole_unknown(const cpg_array *node);

/* call.c */

/* Of a result of a call, from what its inputs are now. */
cpg_status cpg_type_result(const cpg_array *node, cpg_dtype *dtype);
/* For a result that is no longer pending. */
void cpg_leave_call(cpg_array *node);

/* evaluate.c */

typedef enum {
  CPG_STORE_ALL,    /* every root ends up stored */
  CPG_STORE_WORTHY, /* only those that are not better left to be recomputed */
  CPG_RUN_CALLS     /* none, but the calls that they need are run */
} cpg_demand;

cpg_status cpg_run(cpg_array *const *roots, int count, cpg_demand demand);
/* Runs a pending scalar so that the host has its value. Leaves any other array as it is. */
cpg_status cpg_fetch(cpg_array *x);

/* Runs `x`, whose kernel looks for an imaginary part on the way. */
cpg_status cpg_evaluate_and_inspect(cpg_array *x);

/* derived.c */

/* For a node that dies, or whose elements change. */
void cpg_forget_derived(cpg_array *source);

/* loan.c */

/* Frees a buffer that only its lender refers to. */
void cpg_give_back(cpg_buffer *buffer);

/* storage.c */

/* Whether the host can have the elements of `x` without a kernel. */
bool cpg_is_readable(cpg_array *x);
/* What `cpg_data` would evaluate, or `cpg_strided_data`. NULL if nothing. */
cpg_array *cpg_to_store(cpg_array *x, bool strided);

/* write.c */

/* As `cpg_scatter`, along the middle axis of `*target` seen with this layout. */
cpg_status cpg_scatter_along(cpg_array **target, cpg_layout layout, cpg_array *indices,
                             bool distinct, cpg_array *value);

/* view.c */

/* Gives the shape of the slice. */
cpg_status cpg_check_spans(const cpg_array *x, const cpg_span *spans, cpg_shape *shape);
/* A pending view or take, linked but not yet typed. */
cpg_status cpg_new_slice_node(cpg_array *x, const cpg_span *spans, cpg_array **out);
cpg_status cpg_new_take_node(cpg_array *x, const cpg_shape *shape, cpg_layout layout,
                             cpg_array *indices, cpg_array **out);
/* Whether a view reads one run of its input, in order. */
bool cpg_is_contiguous(cpg_array *view);

#endif
