/* Forks while another thread is in the middle of the first use of a table. The image of the table is
 * on a page that cannot be read, so that the thread stops there until the child has finished. */

#define _DEFAULT_SOURCE

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../check.h"
#include "unroll_options.h"

static optdef_table table;
static void *page;
static sem_t has_stopped, may_go_on;

static void make_readable(void) { CHECK(mprotect(page, table.image_size, PROT_READ) == 0); }

static void stop(int signal_number) {
    (void)signal_number;
    sem_post(&has_stopped);
    sem_wait(&may_go_on);
}

static void *parse(void *unused) {
    optdef_options *options = optdef_table_parse(&table, "--unroll=8", 0);
    CHECK(unroll_get(options)->unroll == 8);
    optdef_free(options);
    return unused;
}

int main(void) {
    pthread_t thread;
    int status;
    table = *unroll_table();
    page = mmap(NULL, table.image_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    table.image = memcpy(page, table.image, table.image_size);
    CHECK(mprotect(page, table.image_size, PROT_NONE) == 0);
    CHECK(sem_init(&has_stopped, 0, 0) == 0 && sem_init(&may_go_on, 0, 0) == 0);
    CHECK(signal(SIGSEGV, stop) != SIG_ERR && pthread_create(&thread, NULL, parse, NULL) == 0);
    sem_wait(&has_stopped);

    const pid_t child = fork();
    make_readable();
    if (child == 0) {
        alarm(60); /* This ends a child that hangs. */
        parse(NULL);
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);

    /* The stopped thread now loses the race to load the table, and must take this thread's. */
    parse(NULL);
    sem_post(&may_go_on);
    CHECK(pthread_join(thread, NULL) == 0);
    puts("passed");
    return 0;
}
