/* The program: it finds the command, parses a Request, and runs it. It sees only hasse.h. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/help.h"
#include "cli/job.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const Command *const commands[] = {&plan_command,  &validate_command, &relax_command,
                                          &show_command,  &explain_command,  &graph_command,
                                          &check_command, &dimacs_command,   NULL};

static const Command *find_command(const char *name)
{
    for (int i = 0; commands[i]; i++)
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

/* Takes the text. */
static ExitCode print(char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    if (stdout_write(bytes, &error))
        return EXIT_YES;
    console_error(error->message);
    return EXIT_BAD_INPUT;
}

static ExitCode refuse(const Command *command, const char *message)
{
    g_autofree char *hint = g_strdup_printf("Try 'hasse %s%s--help'.", command ? command->name : "",
                                            command ? " " : "");
    console_error(message);
    console_print(hint);
    return EXIT_BAD_INPUT;
}

/* Without a command the first operand is a domain, unless it was plainly meant as a command. */
static gboolean check_first_operand(const Request *request, GError **error)
{
    const char *word = request->inputs && request->inputs->len ? request->inputs->pdata[0] : "-";
    if (g_str_equal(word, "-") || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS))
        return TRUE;
    g_clear_error(error);
    return find_command(word) ? usage_error(error, "the command '%s' must come first", word)
                              : usage_error(error, "'%s' is neither a command nor a file", word);
}

static ExitCode run_command(int argc, char **argv)
{
    const Command *named = find_command(argv[1]);
    const Command *command = named ? named : &plan_command;
    int skipped = named != NULL;
    g_auto(Request) request = {0};
    g_autoptr(GError) error = NULL;
    gboolean parsed = request_parse(&request, command, argc - skipped, argv + skipped, &error);
    if (!named && !check_first_operand(&request, &error))
        return refuse(NULL, error->message);
    if (!parsed)
        return refuse(command, error->message);
    if (request.help || request.help_all)
        return print(help_for_command(command, request.help_all));
    return job_run(&request);
}

static ExitCode print_help(const char *topic)
{
    const Command *command = topic ? find_command(topic) : NULL;
    return print(command ? help_for_command(command, FALSE) : help_for_program(commands));
}

/* glibc reserves 64 MiB for each thread that allocates, which `ulimit -v` would count. */
static void spare_address_space(void)
{
#ifdef __GLIBC__
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < (rlim_t)1 << 31)
        mallopt(M_ARENA_MAX, 1);
#endif
}

int main(int argc, char **argv)
{
    spare_address_space();
    /* A closed pipe or a limit on file size is an error to report, like a full disk. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Each result is written in one piece. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (argc < 2) {
        g_autofree char *help = help_for_program(commands);
        console_print(help);
        return EXIT_BAD_INPUT;
    }
    if (list_contains("--help -h help", argv[1]))
        return print_help(argv[2]);
    if (list_contains("--version -V", argv[1]))
        return print(g_strdup(PACKAGE_STRING "\n"));
    return run_command(argc, argv);
}
