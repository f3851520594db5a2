/* Where a missing or surplus bracket probably is.
 *
 * Counting finds the fault only at the end of the file. Keywords find it sooner, as each belongs at
 * one depth: a section that is too deep follows a missing ')', and one that is too shallow follows
 * a surplus one. The shape of the lists, and then their indentation, pick the bracket to blame.
 */
#include "pddl/syntax.h"

#include <string.h>

enum { DEFINE_DEPTH = 1, SECTION_DEPTH = 2, TAB_WIDTH = 8, MAX_INDENTATION = 200, ANY_COUNT = -1 };

typedef struct {
    const Syntax *syntax;
    Errors *errors;
    const Node *section; /* The last one that began before the fault, or NULL. */
    const Node *sign;    /* The first keyword at a wrong depth, or NULL. */
    gboolean too_deep;
    const Node *around; /* The list that holds `sign`. */
} Fault;

/* The depth of the list that a keyword belongs in, or 0 for any. */
static int proper_depth(const Node *word, const Node *list)
{
    if (word != list + 1)
        return is_part_keyword(word->symbol) ? SECTION_DEPTH : 0;
    if (word->symbol == KEY_DEFINE && list->size > 2 && is_list(word + 1))
        return DEFINE_DEPTH;
    return is_section_keyword(word->symbol) ? SECTION_DEPTH : 0;
}

static void find_sign(Fault *fault, const Node *list, int depth)
{
    Items items = items_of(list);
    for (const Node *item; !fault->sign && (item = items_next(&items));) {
        int proper = item->symbol < KEY_DOMAIN && !is_list(item) ? proper_depth(item, list) : 0;
        if (is_list(item)) {
            find_sign(fault, item, depth + 1);
            if (fault->sign == item && !fault->around)
                fault->around = list;
        } else if (proper && proper != depth && (fault->section || depth > proper)) {
            gboolean is_part = is_part_keyword(item->symbol);
            fault->sign = is_part ? item : list;
            fault->around = is_part ? list : NULL;
            fault->too_deep = depth > proper;
        } else if (proper && is_section_keyword(item->symbol)) {
            fault->section = list;
        }
    }
}

static Position place(const Fault *fault, int offset, int length)
{
    return (Position){fault->syntax->file, offset, length};
}

/* A list's bracket and first word. */
static Position opening(const Fault *fault, const Node *node)
{
    if (!is_list(node))
        return place(fault, node->offset, node->length);
    int end = head_of(node) >= 0 ? node[1].offset + node[1].length : node->offset + 1;
    return place(fault, node->offset, end - node->offset);
}

/* The indentation of the node's line. `leads` says whether the node is first on it. */
static int indentation(const Fault *fault, const Node *node, gboolean *leads)
{
    const char *text = fault->syntax->file->text;
    int at = position_line(place(fault, node->offset, 0)).offset, width = 0;
    for (; width < MAX_INDENTATION && (text[at] == ' ' || text[at] == '\t'); at++)
        width += text[at] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    *leads = at == node->offset;
    return width;
}

/* How many arguments a keyword takes, or ANY_COUNT. */
static int fixed_count(int head)
{
    switch (head) {
    case KEY_NOT:
    case KEY_GOAL:
        return 1;
    case KEY_IMPLY:
    case KEY_FORALL:
    case KEY_EXISTS:
    case KEY_WHEN:
    case KEY_EQUALS:
    case KEY_INCREASE:
    case KEY_DERIVED:
        return 2;
    default:
        return ANY_COUNT;
    }
}

static gboolean is_short(const Node *list)
{
    return items_count(arguments_of(list)) < fixed_count(head_of(list));
}

/* The node must not be among the first two of the file. */
static gboolean is_only_argument(const Node *node)
{
    return !is_list(node - 1) && is_list(node - 2) && node[-2].size == node->size + 2;
}

/* A fact that holds a list, or an operator with too many arguments, has swallowed its neighbour. So
 * has the only argument of an operator that takes two. */
static gboolean is_misshapen(G_GNUC_UNUSED const Fault *fault, const Node *list, const Node *end)
{
    int head = head_of(list), count = 0, fixed = fixed_count(head);
    gboolean is_flat = head >= KEY_DOMAIN || head == KEY_EITHER;
    if (is_only_argument(list) && is_short(list - 2))
        return TRUE;
    Items items = arguments_of(list);
    for (const Node *item; (item = items_next(&items)) && item < end;)
        if ((++count > fixed && fixed != ANY_COUNT) ||
            (is_flat && is_list(item) && head_of(item) != KEY_EITHER))
            return TRUE;
    return FALSE;
}

/* An item that starts a line no further right than its list's line was meant to follow the list. */
static gboolean is_outdented(const Fault *fault, const Node *list, const Node *end)
{
    gboolean leads;
    int own = indentation(fault, list, &leads);
    Items items = arguments_of(list);
    for (const Node *item; (item = items_next(&items)) && item < end;)
        if (indentation(fault, item, &leads) <= own && leads)
            return TRUE;
    return FALSE;
}

typedef gboolean (*Symptom)(const Fault *fault, const Node *list, const Node *end);

/* Only a list that ends late can lack its bracket, and so each one around it does: take the last
 * that lies in the first. */
static const Node *find_symptom(const Fault *fault, Symptom symptom, const Node *end)
{
    const Node *found = NULL;
    for (const Node *node = fault->section + 1;
         node < (found ? MIN(found + found->size, end) : end); node++)
        if (is_list(node) && symptom(fault, node, end))
            found = node;
    return found;
}

static const Node *blame_unclosed(const Fault *fault)
{
    const Syntax *syntax = fault->syntax;
    const Node *open = fault->sign ? fault->around : &syntax->nodes.at[vec_last(&syntax->unclosed)];
    if (!fault->section)
        return open;
    const Node *end = fault->section + fault->section->size;
    if (fault->sign && fault->sign < end)
        end = fault->sign;
    const Node *found = find_symptom(fault, is_misshapen, end);
    if (!found)
        found = find_symptom(fault, is_outdented, end);
    return found ? found : open;
}

/* " in action 'eat'", " in the :init section", or nothing. */
static char *describe_section(const Fault *fault, const Node *blamed)
{
    const Node *section = fault->section;
    const char *text = fault->syntax->file->text;
    if (!section || blamed < section)
        return g_strdup("");
    if (head_of(section) == KEY_ACTION && section->size > 2 && !is_list(section + 2))
        return g_strdup_printf(" in action '%.*s'", section[2].length, text + section[2].offset);
    return g_strdup_printf(" in the %.*s section", section[1].length, text + section[1].offset);
}

static void report_unclosed(const Fault *fault)
{
    const Node *blamed = blame_unclosed(fault);
    g_autofree char *where = describe_section(fault, blamed);
    errors_add(fault->errors, opening(fault, blamed), "missing ')'%s: this '(' is not closed",
               where);
    if (fault->sign)
        diagnostics_note(fault->errors->diagnostics, opening(fault, fault->sign),
                         "a ')' is missing somewhere before this");
}

/* Whether `next` has no place after `node` in `parent`, which is at `depth`. */
static gboolean is_stray(const Node *parent, int depth, const Node *node, const Node *next)
{
    if (depth == 0)
        return head_of(node) == KEY_DEFINE && head_of(next) != KEY_DEFINE;
    if (depth == DEFINE_DEPTH)
        return head_of(parent) == KEY_DEFINE && !is_section_keyword(head_of(next));
    if (head_of(parent) == KEY_ACTION)
        return is_list(next);
    int fixed = fixed_count(head_of(parent));
    return fixed != ANY_COUNT && next > parent + 2 &&
           items_count((Items){parent + 2, next}) == fixed;
}

/* Whether `next` is lined up under the items of `list`, rather than under the list. */
static gboolean continues(const Fault *fault, const Node *list, const Node *next)
{
    gboolean leads;
    int own = indentation(fault, list, &leads), column = indentation(fault, next, &leads);
    if (!leads || column <= own)
        return FALSE;
    Items items = arguments_of(list);
    for (const Node *item; (item = items_next(&items));)
        if (indentation(fault, item, &leads) == column && leads)
            return TRUE;
    return FALSE;
}

/* The first list to end that is cut short, judged by its shape or else by its layout. */
static const Node *find_cut(const Fault *fault, const Node *parent, int depth, gboolean by_layout)
{
    Items items = items_of(parent);
    for (const Node *node; (node = items_next(&items));) {
        if (!is_list(node))
            continue;
        const Node *inner = find_cut(fault, node, depth + 1, by_layout);
        if (inner)
            return inner;
        const Node *next = items.at != items.end ? items.at : NULL;
        if (by_layout ? next && continues(fault, node, next)
                      : is_short(node) || (next && is_stray(parent, depth, node, next)))
            return node;
    }
    return NULL;
}

static int closing_offset(const Node *list)
{
    return list->offset + list->length - 1;
}

static const Node *last_section_by(const Syntax *syntax, int offset)
{
    const Node *section = NULL;
    for (const Node *node = syntax->nodes.at;
         node < syntax->nodes.at + syntax->nodes.count && node->offset < offset; node++)
        section = is_section_keyword(head_of(node)) ? node : section;
    return section;
}

static void report_surplus(Fault *fault)
{
    const Syntax *syntax = fault->syntax;
    const Node *cut = find_cut(fault, syntax->nodes.at, 0, FALSE);
    int offset = cut ? closing_offset(cut) : fault->sign ? fault->sign->offset : syntax->stray;
    if (syntax->stray >= 0)
        offset = MIN(offset, syntax->stray);
    fault->section = last_section_by(syntax, offset);
    cut = fault->section ? find_cut(fault, fault->section, SECTION_DEPTH, TRUE) : NULL;
    if (cut)
        offset = MIN(offset, closing_offset(cut));
    g_autofree char *where = describe_section(fault, fault->section);
    errors_add(fault->errors, place(fault, offset, 1), "one ')' too many%s, here or just before",
               where);
}

gboolean syntax_check_brackets(const Syntax *syntax, Errors *errors)
{
    Fault fault = {.syntax = syntax, .errors = errors};
    find_sign(&fault, syntax->nodes.at, 0);
    if (fault.sign ? fault.too_deep : syntax->unclosed.count > 0)
        report_unclosed(&fault);
    else if (fault.sign || syntax->stray >= 0)
        report_surplus(&fault);
    else
        return TRUE;
    return FALSE;
}
