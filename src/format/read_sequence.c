/* Sequences, as planners write them:
 *
 *     (load c1 p1)                      Fast Downward, VAL
 *     0.001: (load c1 p1) [0.001]       POPF, VHPOP
 *     step 0: LOAD C1 P1                FF
 *     STEP 0: load(c1,p1) load(c2,p2)   Madagascar
 *     load c1 p1 (1)                    Fast Downward's log
 *
 * Several of them print the plan in the midst of a log. There, other lines may come before and
 * after the steps. Among the steps, and anywhere in a plain plan, such a line is an error, so that
 * a garbled step is never dropped.
 */
#include "format/read_plan.h"

typedef struct {
    double time;
    int step;
} Stamp;

typedef struct {
    PlanReader *reader;
    const char *at;
    gboolean is_log;
    gboolean rejected; /* Some line since the last step was reported: one of a run is enough. */
    double time;       /* Of the last stamp. */
    VEC(Stamp) stamps;
    GString *word; /* The last that was read. */
} Scanner;

static Position span_from(const Scanner *scanner, const char *start)
{
    const SourceFile *file = scanner->reader->file;
    return (Position){file, (int)(start - file->text), (int)(scanner->at - start)};
}

static gboolean fail(Scanner *scanner, const char *start, char *message)
{
    errors_add(&scanner->reader->errors, span_from(scanner, start), "%s", message);
    g_free(message);
    return FALSE;
}

static const char *skip_blanks(const char *at)
{
    while (!is_line_end(*at) && blank_length(at))
        at += blank_length(at);
    return at;
}

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

static const char *next_line(const char *at)
{
    at = line_end(at);
    return at + (*at != '\0');
}

static gboolean ends_line(const char *at)
{
    return !*at || is_line_end(*at) || *at == ';';
}

static const char *skip_number(const char *at)
{
    return g_ascii_isdigit(*at) ? at + strspn(at, "0123456789.") : NULL;
}

/* Past `12:`, `0.5 :`, `step 3:` or `4.` before a bracket, or NULL. After the word "step" the
 * number only counts. */
static const char *skip_stamp(const char *at, double *time)
{
    gboolean counts = g_ascii_strncasecmp(at, "step", strlen("step")) == 0;
    const char *number = counts ? skip_blanks(at + strlen("step")) : at, *end = skip_number(number);
    const char *next = end ? skip_blanks(end) : "";
    if (*next != ':' && (*next != '(' || end[-1] != '.'))
        return NULL;
    if (time && !counts)
        *time = g_ascii_strtod(number, NULL);
    return skip_blanks(next + (*next == ':'));
}

/* Past a duration `[0.5]` or a cost `(3)`, or NULL. */
static const char *skip_figure(const char *at)
{
    const char *end = *at == '[' || *at == '(' ? skip_number(skip_blanks(at + 1)) : NULL;
    if (!end || *skip_blanks(end) != (*at == '[' ? ']' : ')'))
        return NULL;
    return skip_blanks(skip_blanks(end) + 1);
}

static const char *take_word(Scanner *scanner, const char *at, const char *stops)
{
    const char *end = at;
    while (*end && !blank_length(end) && !strchr(stops, *end))
        end++;
    g_string_append_len(g_string_truncate(scanner->word, 0), at, end - at);
    return end;
}

static gboolean names_action(Scanner *scanner, const char *at)
{
    take_word(scanner, at, "();");
    return model_find_schema(scanner->reader->model, scanner->word->str) >= 0;
}

/* Returns -1 after an error. */
static int read_name(Scanner *scanner, Namespace space, const char *stops)
{
    const char *start = scanner->at;
    scanner->at = take_word(scanner, start, stops);
    char *mistake = NULL;
    int meaning = -1;
    if (scanner->at == start)
        mistake = g_strdup_printf("expected the name of an %s", namespace_noun(space));
    else
        meaning = plan_reader_resolve(scanner->reader, space, scanner->word->str, &mistake);
    if (mistake)
        fail(scanner, start, mistake);
    return meaning;
}

typedef enum { IN_BRACKETS, AS_CALL, BARE } Style;

/* In brackets, a step may run over several lines. */
static void skip_separators(Scanner *scanner, Style style)
{
    const char *at = skip_blanks(scanner->at);
    while (style == IN_BRACKETS && *at && ends_line(at))
        at = skip_blanks(next_line(at));
    scanner->at = style == AS_CALL && *at == ',' ? skip_blanks(at + 1) : at;
}

static gboolean read_arguments(Scanner *scanner, Style style, const char *start)
{
    scanner->reader->objects.count = 0;
    for (const char *last = scanner->at;; last = scanner->at) {
        skip_separators(scanner, style);
        if (style == BARE ? ends_line(scanner->at) || skip_figure(scanner->at)
                          : *scanner->at == ')')
            break;
        if (style != BARE && (ends_line(scanner->at) || *scanner->at == '(')) {
            scanner->at = last;
            return fail(scanner, start, g_strdup("missing ')': this step is not closed"));
        }
        int object = read_name(scanner, NAMES_OBJECT, style == AS_CALL ? "();," : "();");
        if (object < 0)
            return FALSE;
        vec_push(&scanner->reader->objects, object);
    }
    scanner->at += style != BARE;
    return TRUE;
}

static gboolean read_step(Scanner *scanner)
{
    const char *start = scanner->at;
    Style style = *start == '(' ? IN_BRACKETS : BARE;
    if (style == IN_BRACKETS) {
        scanner->at++;
        skip_separators(scanner, style);
    }
    int schema = read_name(scanner, NAMES_SCHEMA, "();");
    if (style == BARE && *scanner->at == '(') {
        style = AS_CALL;
        scanner->at++;
    }
    if (schema < 0 || !read_arguments(scanner, style, start))
        return FALSE;
    char *mistake = plan_reader_add_step(scanner->reader, schema);
    if (mistake)
        return fail(scanner, start, mistake);
    vec_push(&scanner->stamps, (Stamp){scanner->time, scanner->reader->plan->steps.count});
    return TRUE;
}

/* FF ends the plan for a disjunctive goal with a step of its own. */
static gboolean is_goal_step(Scanner *scanner)
{
    return !names_action(scanner, scanner->at) && g_str_equal(scanner->word->str, "REACH-GOAL");
}

static void read_steps(Scanner *scanner)
{
    const char *after_stamp = skip_stamp(scanner->at, &scanner->time);
    scanner->at = after_stamp ? after_stamp : scanner->at;
    if (is_goal_step(scanner))
        return;
    while (!ends_line(scanner->at) && read_step(scanner)) {
        scanner->at = skip_blanks(scanner->at);
        while (skip_figure(scanner->at))
            scanner->at = skip_figure(scanner->at);
    }
}

static const char *first_bracket(const char *line)
{
    return memchr(line, '(', (gsize)(line_end(line) - line));
}

static gboolean has_steps(Scanner *scanner, const char *line)
{
    if (*line == '(' || skip_stamp(line, NULL))
        return TRUE;
    const char *bracket = first_bracket(line);
    return names_action(scanner, line) && (!scanner->is_log || (bracket && skip_figure(bracket)));
}

/* Whether a line of a log looks like a step whose stamp is garbled. */
static gboolean holds_step(Scanner *scanner, const char *line)
{
    const char *bracket = first_bracket(line);
    return bracket && names_action(scanner, skip_blanks(bracket + 1));
}

/* What planners print just before a plan. */
static gboolean announces_plan(const char *line)
{
    static const char *const ANNOUNCEMENTS[] = {"ff: found legal plan", "The empty plan solves it",
                                                ";;;; Solution Found",  "; Plan found with metric",
                                                "PLAN FOUND: ",         "] Solution found!"};
    for (gsize i = 0; i < G_N_ELEMENTS(ANNOUNCEMENTS); i++)
        if (g_strstr_len(line, line_end(line) - line, ANNOUNCEMENTS[i]))
            return TRUE;
    return FALSE;
}

/* Where the last plan starts: an anytime planner prints better and better ones. */
static const char *find_plan(Scanner *scanner)
{
    const char *start = scanner->reader->file->text;
    for (const char *line = start; *line; line = next_line(line)) {
        line = skip_blanks(line);
        gboolean announces = announces_plan(line);
        if (announces)
            start = next_line(line);
        scanner->is_log |=
            announces || skip_stamp(line, NULL) || strncmp(line, "Time: ", strlen("Time: ")) == 0;
    }
    return start;
}

static gboolean is_definition(Scanner *scanner, const char *line)
{
    return *line == '(' && !names_action(scanner, line + 1) &&
           g_ascii_strcasecmp(scanner->word->str, "define") == 0;
}

static void reject_line(Scanner *scanner, const char *line)
{
    if (scanner->rejected)
        return;
    scanner->rejected = TRUE;
    const char *resume = scanner->at;
    scanner->at = line_end(line);
    fail(scanner, line, g_strdup("expected a step such as (action object ...), or a ; comment"));
    scanner->at = resume;
}

static void read_lines(Scanner *scanner)
{
    const Errors *errors = &scanner->reader->errors;
    const char *stray = NULL; /* A line of a log, which is an error if more steps follow. */
    for (; *scanner->at && errors->count < MAX_ERRORS; scanner->at = next_line(scanner->at)) {
        const char *line = scanner->at = skip_blanks(scanner->at);
        if (ends_line(line) || *line == '#')
            continue;
        if (is_definition(scanner, line)) {
            fail(scanner, line, g_strdup("this is a domain or problem, not a plan"));
            return;
        }
        if (has_steps(scanner, line)) {
            if (stray)
                reject_line(scanner, g_steal_pointer(&stray));
            scanner->rejected = FALSE;
            read_steps(scanner);
        } else if (!scanner->is_log || holds_step(scanner, line)) {
            reject_line(scanner, line);
        } else if (scanner->stamps.count && !stray) {
            stray = line;
        }
    }
}

static int compare_stamps(const void *a, const void *b)
{
    const Stamp *first = a, *second = b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return first->step - second->step;
}

/* Numbers the steps by time, and those of one time as they were written. */
static void order_steps(Scanner *scanner)
{
    Plan *plan = scanner->reader->plan;
    int count = scanner->stamps.count;
    if (!count)
        return;
    qsort(scanner->stamps.at, (gsize)count, sizeof(Stamp), compare_stamps);
    g_autofree PlanStep *written = g_memdup2(plan->steps.at, sizeof(PlanStep) * (gsize)count);
    for (int i = 0; i < count; i++)
        plan->steps.at[i] = written[scanner->stamps.at[i].step - 1];
    for (int step = 1; step < count; step++)
        vec_push(&plan->orderings, (PlanOrdering){step, step + 1});
}

void read_sequence(PlanReader *reader)
{
    g_autoptr(GString) word = g_string_new(NULL);
    Scanner scanner = {.reader = reader, .word = word};
    scanner.at = find_plan(&scanner);
    read_lines(&scanner);
    if (!reader->errors.count && scanner.is_log && !scanner.stamps.count)
        diagnostics_warn(reader->errors.diagnostics, (Position){reader->file, 0, 0},
                         "this log lists no steps, so it is read as the plan with none");
    if (!reader->errors.count) {
        order_steps(&scanner);
        plan_seal(reader->plan);
    }
    vec_clear(&scanner.stamps);
}
