#include "dump.h"

#include "attempt.h"
#include "bug_report.h"
#include "clock.h"
#include "console.h"
#include "files.h"
#include "folders.h"
#include "grouping.h"
#include "repro_run.h"
#include "result_checks.h"
#include "text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* No further cut is tried after this time, nor one that a person could not read. */
enum { SHRINK_SECONDS = 60, MOST_CALLS = 5000, FOLDER_NAME_BYTES = 200 };
/* A broken driver fails a variant in many ways, which then seldom have many causes. */
enum { MOST_NEW_CAUSES = 8 };
/* Less would be too little for a right driver to build a kernel. */
enum { LEAST_PATIENCE_SECONDS = 5 };

static const char reproduces[] = "It was run, and reproduces the failure.";
static const char does_not_reproduce[] = "It was run, and does not reproduce the failure.";

struct failure {
    struct session *session;
    struct job *job;
    struct result *result;
    struct check *check;
    char *title, *folder;
    struct program program;
    struct repro_run run;
    enum cut cut; /* of the program */
    const char *standing;
    int signal, exit_status; /* that ended the worker which was traced, or -1 */
};

void dump_check(const struct options *options)
{
    if (!options->dump)
        return;
    if (options->in_process)
        die("--dump needs workers; leave out --in-process");
    if (!folder_create(options->dump) || access(options->dump, W_OK | X_OK) != 0)
        die("--dump cannot write to the folder '%s': %s", options->dump, strerror(errno));
}

/* An earlier folder may hold a person's changes, so it is never reused. NULL on failure. */
static char *make_folder(const struct failure *failure)
{
    char *name = text_format("%.*s", FOLDER_NAME_BYTES, failure->title), *path = NULL;
    for (char *at = name; *at; at++)
        if (!strchr(NAME_CHARACTERS, *at))
            *at = '.';
    for (int copy = 1; !path; copy++) {
        path = text_format(copy > 1 ? "%s/%s.%d" : "%s/%s", failure->session->options->dump, name,
                           copy);
        if (mkdir(path, 0777) == 0)
            break;
        const int error = errno;
        if (error != EEXIST)
            warning("cannot create %s: %s", path, strerror(error));
        text_replace(&path, NULL);
        if (error != EEXIST)
            break;
    }
    free(name);
    return path;
}

static bool encloses(const char *outer, const char *name)
{
    return text_starts_with(name, outer) && (!name[strlen(outer)] || name[strlen(outer)] == '.');
}

static int number_after(const char *label, const struct check *check)
{
    const char *found = check && check->message ? strstr(check->message, label) : NULL;
    return found ? (int)strtol(found + strlen(label), NULL, 10) : -1;
}

/* Runs that check in a fresh worker, alone or among those that passed. Returns how it ended. */
static enum status trace_check(struct failure *failure, const char *path, bool alone)
{
    const struct checks *all = &failure->result->checks;
    struct checks others = {0};
    for (size_t i = 0; i < all->count; i++)
        if (*all->items[i].name && !encloses(all->items[i].name, failure->check->name) &&
            (alone || all->items[i].status != STATUS_PASS))
            checks_add(&others, &all->items[i]);
    struct worker worker;
    worker_start_tracing(&worker, failure->session, failure->job->device, path,
                         failure->check->name);
    struct attempt attempt = failure->session->runner->run_attempt(&worker, failure->job, &others);
    const struct check *again = checks_find(&attempt.result.checks, failure->check->name);
    const enum status status = again ? again->status : STATUS_PASS;
    failure->signal = number_after("killed by signal ", again);
    failure->exit_status = number_after("called exit(", again);
    attempt_free(&attempt);
    process_end(&worker.process);
    worker_dismiss(&worker);
    checks_free(&others);
    return status;
}

static void write_program(struct failure *failure, struct trace *trace,
                          const struct finding *finding, enum cut cut)
{
    program_remove(&failure->program);
    failure->cut = cut;
    slice(trace, finding, cut);
    failure->program = program_write(trace, finding, cut, failure->folder, failure->title);
}

static void run_program(struct failure *failure)
{
    free(failure->run.printed);
    failure->run = repro_run(failure->session, failure->job->device, failure->folder);
}

static bool shows(const struct failure *failure, enum finding_kind kind)
{
    const struct repro_run *run = &failure->run;
    if (kind == FINDING_CRASH)
        return (run->ending == ENDED_BY_CRASH && run->code == failure->signal) ||
               (run->ending == ENDED_BY_EXIT && run->code == failure->exit_status);
    return run->ending == (kind == FINDING_HANG ? ENDED_BY_HANG : ENDED_WRONG);
}

/* Leaves the smallest program that shows the failure, and says how that went. */
static const char *shrink(struct failure *failure, struct trace *trace,
                          const struct finding *finding)
{
    const double deadline = clock_now() + SHRINK_SECONDS;
    /* Without evidence, nothing says which calls matter. */
    const enum cut first = finding->kind == FINDING_UNKNOWN ? CUT_NONE : CUT_TIGHT;
    for (enum cut cut = first; cut < CUT_COUNT; cut++) {
        if (cut != first && (clock_now() > deadline || session_is_ending(failure->session) ||
                             slice(trace, finding, cut) > MOST_CALLS))
            break;
        write_program(failure, trace, finding, cut);
        if (!failure->program.can_judge && cut == first)
            return "It does not reproduce the failure: it has the check's calls, but cannot judge "
                   "their outcome.";
        run_program(failure);
        if (failure->run.ending == NO_COMPILER)
            return "It was not run, because there is no cc.";
        if (failure->run.ending == NOT_COMPILED)
            return "It was not run, because it did not compile.";
        /* Where fewer calls did not show it, it may have been luck. */
        if (cut != first && finding->kind == FINDING_VALUE && shows(failure, finding->kind))
            run_program(failure);
        if (failure->program.can_judge && shows(failure, finding->kind))
            return reproduces;
    }
    return finding->kind == FINDING_CRASH && failure->run.ending == ENDED_BY_CRASH
               ? "It was run, and does not reproduce the failure: it dies by another signal."
               : does_not_reproduce;
}

/* repro.c may be passed on alone, so it must not call the faulty driver right. */
static void withdraw_verdict(struct failure *failure, struct trace *trace, struct finding finding)
{
    finding.was_missed = true;
    finding.comes_and_goes = false;
    write_program(failure, trace, &finding, failure->cut);
}

static void make_reproducer(struct failure *failure)
{
    char *path = text_format("%s/trace", folders_scratch());
    const enum status seen = status_seen(failure->check->status, failure->check->observed);
    enum status status = trace_check(failure, path, true);
    if (status != seen && !session_is_ending(failure->session))
        status = trace_check(failure, path, false);
    struct trace trace = trace_read(path);
    struct finding finding = status == STATUS_CRASH     ? finding_of_stop(&trace, FINDING_CRASH)
                             : status == STATUS_TIMEOUT ? finding_of_stop(&trace, FINDING_HANG)
                                                        : finding_of_failure(&trace);
    finding.patience =
        (int)fmin(fmax(ceil(failure->session->options->timeout), LEAST_PATIENCE_SECONDS),
                  REPRO_PATIENCE_SECONDS);
    failure->standing = shrink(failure, &trace, &finding);
    if (failure->standing == does_not_reproduce && finding.kind == FINDING_VALUE &&
        status == seen && !session_is_ending(failure->session)) {
        finding.comes_and_goes = true;
        failure->standing = shrink(failure, &trace, &finding);
    }
    if (status != seen)
        failure->standing =
            "It does not reproduce the failure: the check ended otherwise when it was run again.";
    const bool was_run = failure->run.ending != NO_COMPILER && failure->run.ending != NOT_COMPILED;
    if (failure->standing != reproduces && (was_run || status != seen))
        withdraw_verdict(failure, &trace, finding);
    if (failure->standing != reproduces)
        program_add_comment(&failure->program, failure->standing);
    trace_free(&trace);
    unlink(path);
    free(path);
}

static void dump_failure(struct failure *failure)
{
    struct session *session = failure->session;
    struct check *check = failure->check;
    failure->folder = make_folder(failure);
    if (!failure->folder) {
        session->status = EXIT_COULD_NOT_RUN;
        return;
    }
    make_reproducer(failure);
    const struct bug_report report = {session->about,
                                      failure->result,
                                      check,
                                      &failure->program,
                                      failure->standing,
                                      failure->run.printed,
                                      &session->drivers[SIDE_TESTED].libraries,
                                      &session->options->wrapper};
    char *path = text_format("%s/report.md", failure->folder);
    if (!bug_report_write(&report, path) || failure->program.is_damaged) {
        warning("cannot write the files of %s", failure->folder);
        session->status = EXIT_COULD_NOT_RUN;
    }
    char *note = text_format("reproducer: %s/repro.c, %zu lines. %s", failure->folder,
                             failure->program.lines, failure->standing);
    text_replace(&note, text_printable(note, strlen(note)));
    fprintf(console_stream(), "%s\n    %s\n", failure->title, note);
    fflush(console_stream());
    text_append(&check->message, "\n%s", note);
    text_append(&failure->result->message, "\n%s", note);
    words_free(&failure->program.files);
    free(failure->run.printed);
    free(failure->folder);
    free(note);
    free(path);
}

/* To be freed: a known fault, or else the kind of end, the case's line and the gist of the message.
 */
static char *cause_of(const struct check *check)
{
    if (check->fault)
        return text_copy(check->fault);
    const struct result alone = {
        .status = check->status, .observed = check->observed, .message = check->message};
    struct cause cause = result_cause(&alone);
    char *text = text_format("%s %.*s %s", cause.kind, (int)source_line_length(cause.title),
                             cause.title, cause.key);
    cause_free(&cause);
    return text;
}

/* One check speaks for those of its variant that have the same cause. */
static bool has_new_cause(struct words *causes, const struct check *check)
{
    char *cause = cause_of(check);
    const bool is_new = !words_contain(causes, cause);
    if (is_new)
        words_add(causes, cause);
    free(cause);
    return is_new;
}

void dump_job(struct session *session, struct job *job)
{
    struct result *result = job->done.results;
    struct words causes = {0};
    size_t wrong_results = 0;
    for (size_t i = 0; i < result->checks.count && !session_is_ending(session); i++) {
        struct check *check = &result->checks.items[i];
        if (!status_is_faulty(check->status) || !has_new_cause(&causes, check))
            continue;
        if (!check->fault && status_seen(check->status, check->observed) == STATUS_FAIL &&
            ++wrong_results > MOST_NEW_CAUSES)
            continue;
        struct failure failure = {
            session, job, result, check,
            .title = text_format("%s%s%s", result->name, *check->name ? ":" : "", check->name)};
        console_progress("making a reproducer for %s", failure.title);
        dump_failure(&failure);
        free(failure.title);
    }
    words_free(&causes);
}

void dump_failures(struct session *session)
{
    for (size_t i = 0; session->options->dump && i < session->plan.count; i++)
        if (session->plan.jobs[i].done.count)
            dump_job(session, &session->plan.jobs[i]);
}
