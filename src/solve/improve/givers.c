#include "solve/improve/givers.h"

void giver_table_init(GiverTable *table, const Task *task, const Word *usable, Budget *budget)
{
    *table = (GiverTable){task, usable, budget, .arena = {0}};
    table->by_literal = arena_new(&table->arena, const Givers *, 2 * task->base_fact_count);
    table->entry_of = arena_new(&table->arena, int, 2 * task->base_fact_count);
    memset(table->entry_of, -1, sizeof(int) * 2 * (gsize)task->base_fact_count);
}

void giver_table_clear(GiverTable *table)
{
    arena_clear(&table->arena);
}

static void list_operators(GiverTable *table, Literal literal, Givers *givers)
{
    const Task *task = table->task;
    Operator *operators = arena_new(&table->arena, Operator, task->givers[literal].count);
    FOR_EACH (effect, task->givers[literal]) {
        int action = task->effects[effect].action;
        if ((!table->usable || bitset_has(table->usable, action)) &&
            operator_of_action(task, action, &operators[givers->count]))
            givers->count++;
    }
    givers->operators = operators;
}

static void index_needs(GiverTable *table, Givers *givers)
{
    g_auto(IntVec) needs = {0};
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < givers->count; i++)
        FOR_EACH (literal, givers->operators[i].needs) {
            if (table->entry_of[literal] < 0) {
                table->entry_of[literal] = needs.count;
                vec_push(&needs, literal);
            }
            vec_push(&pairs, table->entry_of[literal]);
            vec_push(&pairs, i);
        }
    FOR_EACH (literal, needs)
        table->entry_of[literal] = -1;
    givers->needs = span_copy(&table->arena, span_of(&needs));
    givers->users = spans_by_key(&table->arena, needs.count, span_of(&pairs));
    table->budget->work += 20 + pairs.count;
}

const Givers *giver_table_find(GiverTable *table, Literal literal)
{
    if (!table->by_literal[literal]) {
        Givers *givers = arena_new(&table->arena, Givers, 1);
        list_operators(table, literal, givers);
        index_needs(table, givers);
        table->by_literal[literal] = givers;
    }
    return table->by_literal[literal];
}
