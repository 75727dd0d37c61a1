/* The arrays of parcels, on their way to and from a courier. */
#ifndef CPG_CARGO_H
#define CPG_CARGO_H

#include "core/base/error.h"
#include "core/device/ranks/courier.h"

/* The types and shapes of a parcel's arrays, which are the head of its letter. */
typedef CPG_LIST(int64_t) cpg_manifest;
typedef CPG_LIST(cpg_transfer) cpg_transfers;

/* Runs their pending work together, and settles their types. */
cpg_status cpg_store_cargo(int count, cpg_array *const *arrays);
/* Of a parcel whose arrays are stored. The caller frees the manifest, also after a failure. */
cpg_status cpg_draft_parcel(const cpg_parcel *parcel, int to, cpg_letter_kind kind,
                            cpg_manifest *manifest, cpg_draft *draft);
/* Gives the letter the unwritten arrays that its head lists. */
cpg_status cpg_make_room_for_cargo(cpg_letter *letter);
/* Adds a transfer for each array that is not empty. Allocate nothing between this and the carrying,
 * since that may move an array. */
cpg_status cpg_list_transfers(cpg_transfers *transfers, const cpg_parcel *parcel,
                              cpg_transfer_kind kind, int peer, bool is_outgoing);

/* messages.c: takes the arrays that other ranks are waiting to send. In a round, those of a rank
 * that has entered it come after it. */
cpg_status cpg_accept_offers(bool is_in_round);

/* deadlock.c: for each turn of a long wait for a message from `source`, just after none was found.
 * It fails if none can come. The second follows such a wait, however that ends. */
cpg_status cpg_refuse_deadlock(int source);
cpg_status cpg_withdraw_stall(void);

#endif
