#include "engine/sat/clauses.h"

/* Up to this many, a clause for each pair is shorter than a variable that stands for all. */
enum { MOST_PENDING = 3 };

static int merge(Clauses *clauses, const int *literals, int count)
{
    int any = clauses_new_variable(clauses);
    for (int i = 0; i < count; i++)
        clauses_imply(clauses, literals[i], any);
    return any;
}

static gboolean merging_pays(const Row *row, int index, int pending, int last_barred)
{
    if (pending == 1 || index == last_barred)
        return FALSE;
    return pending > MOST_PENDING || (!row->at[index].bars && !row->at[index + 1].bars);
}

void clauses_chain(Clauses *clauses, const Row *row)
{
    g_auto(IntVec) pending = {0};
    int last_barred = row->count - 1;
    while (last_barred >= 0 && !row->at[last_barred].barred)
        last_barred--;
    for (int i = 0; i <= last_barred; i++) {
        Place place = row->at[i];
        if (place.barred && pending.count && merging_pays(row, i, pending.count, last_barred)) {
            pending.at[0] = merge(clauses, pending.at, pending.count);
            pending.count = 1;
        }
        for (int j = 0; place.barred && j < pending.count; j++)
            clauses_imply(clauses, pending.at[j], -place.barred);
        if (place.bars)
            vec_push(&pending, place.bars);
    }
}
