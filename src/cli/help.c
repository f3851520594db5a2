#include "cli/help.h"

#include <string.h>

enum { SCREEN_WIDTH = 80, OPTION_WIDTH = 23 };

char *help_for_program(const Command *const *commands)
{
    GString *text = g_string_new("Usage: hasse [COMMAND] DOMAIN PROBLEM [PLAN] [OPTION]...\n"
                                 "A partial-order planner: PDDL in, a checked partial order out.\n"
                                 "\nCommands (plan is the default):\n");
    for (; *commands; commands++)
        g_string_append_printf(text, "  %-9s %s\n", (*commands)->name, (*commands)->summary);
    g_string_append(
        text, "\nExample:\n"
              "  hasse domain.pddl problem.pddl -o plan.svg\n"
              "\nExit status: 0 a plan, or valid; 1 no plan exists, or invalid; 2 bad input;\n"
              "3 no verdict, as at a limit; 4 a bug.\n"
              "\nSee also: hasse COMMAND --help, hasse --version, man hasse\n");
    return g_string_free(text, FALSE);
}

static void describe_option(GString *text, const HasseOptionInfo *option)
{
    g_autoptr(GString) form = g_string_new(NULL);
    if (option_letter(option))
        g_string_append_printf(form, "-%c, ", option_letter(option));
    g_string_append_printf(form, "--%s", option->name);
    if (option->value)
        g_string_append_printf(form, " %s", option->value);
    g_string_append_printf(text, "  %-*s  %s\n", OPTION_WIDTH, form->str, option->help);
}

static void name_option(GString *text, const HasseOptionInfo *option)
{
    gsize column = strlen(strrchr(text->str, '\n'));
    if (column + strlen(" --") + strlen(option->name) > SCREEN_WIDTH)
        g_string_append(text, "\n ");
    g_string_append_printf(text, " --%s", option->name);
}

static void describe_options(GString *text, const Command *command, gboolean every_option)
{
    g_autoptr(GPtrArray) options = command_options(command);
    g_autoptr(GString) others = g_string_new("\nOthers, described by --help-all:");
    for (guint i = 0; i < options->len; i++) {
        const HasseOptionInfo *option = options->pdata[i];
        if (every_option || list_contains(command->featured, option->name))
            describe_option(text, option);
        else if (!g_str_has_prefix(option->name, "help"))
            name_option(others, option);
    }
    if (!every_option)
        g_string_append_printf(text, "%s\n", others->str);
}

char *help_for_command(const Command *command, gboolean every_option)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "Usage: hasse %s %s [OPTION]...\n%s.\n\n", command->name,
                           command->operands, command->summary);
    describe_options(text, command, every_option);
    if (command->formats)
        g_string_append_printf(text, "Formats: %s\n", command->formats);
    g_string_append_printf(text, "\nExample:\n  hasse %s %s\n", command->name, command->example);
    return g_string_free(text, FALSE);
}
