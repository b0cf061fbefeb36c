#include "cli/help.h"
#include "cli/output.h"

static int dispatch(Invocation *invocation, Strings arguments) {
    Arena *arena = invocation->job.arena;
    if (arguments.count == 2 && str_equal(arguments.items[1], "--version"))
        return output_text(invocation, "cudoctor " CUDOCTOR_VERSION "\n", EXIT_FINE);
    bool named = false;
    if (!arguments_parse(invocation, arguments, &named))
        return output_failure(invocation);
    if (flag_given(invocation, "help"))
        return output_text(
            invocation,
            named ? help_for_command(arena, invocation->job.catalog, invocation->command)
                  : help_overview(arena, invocation->job.catalog),
            EXIT_FINE);
    if (!job_start(&invocation->job))
        return output_failure(invocation);
    invocation->style = output_style(invocation, STREAM_OUTPUT);
    return invocation->command->run(invocation, &invocation->job);
}

int main(int argc, char **argv) {
    json_start();
    Arena *arena = arena_new();
    uint64_t ignored_signals = relay_ignored_signals();
    Strings arguments = system_start(arena, argc, argv);
    Host *host = host_of_this_machine(arena);
    Catalog *catalog = catalog_new(arena, arguments_language(host, arguments));
    Invocation invocation = {{arena, catalog, host, {arena}}, .ignored_signals = ignored_signals};
    invocation.job.listener = output_listener(&invocation);
    int status = dispatch(&invocation, arguments);
    // Started by a double click, the window would close before anyone could read it.
    if (arguments.count == 1 && system_window_closes_with_us())
        invocation.job.listener.ask(&invocation, SAY(arena, catalog, "cli.press_enter"));
    arena_free(arena);
    return status;
}
