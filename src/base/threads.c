#define _GNU_SOURCE
#include "base/threads.h"

#include "base/error.h"
#include "base/memory.h"

#if defined(_WIN32)
#include <windows.h>
typedef HANDLE thread_handle;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define THREAD_RESULT DWORD WINAPI
#define START(thread, run, data) ((*(thread) = CreateThread(NULL, 0, run, data, 0, NULL)) != NULL)
#define JOIN(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define NEW_MUTEX SRWLOCK_INIT
#define NEW_CONDITION CONDITION_VARIABLE_INIT
#define LOCK AcquireSRWLockExclusive
#define UNLOCK ReleaseSRWLockExclusive
#define WAIT(on, lock) SleepConditionVariableSRW(on, lock, INFINITE, 0)
#define WAKE_ALL WakeAllConditionVariable
#else
#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>
typedef pthread_t thread_handle;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define THREAD_RESULT void *
#define START(thread, run, data) (pthread_create(thread, NULL, run, data) == 0)
#define JOIN(thread) pthread_join(thread, NULL)
#define NEW_MUTEX PTHREAD_MUTEX_INITIALIZER
#define NEW_CONDITION PTHREAD_COND_INITIALIZER
#define LOCK pthread_mutex_lock
#define UNLOCK pthread_mutex_unlock
#define WAIT pthread_cond_wait
#define WAKE_ALL pthread_cond_broadcast
#endif

/* The jobs of a tick follow each other sooner than a sleeping thread wakes. */
#define SPIN_MS 0.03

enum {
    LEAST_SHARE = 1024 /* indices that are worth handing to another thread */
};

struct tg_thread_pool {
    mutex lock;
    condition begun, ended;
    tg_job_fn *job; /* NULL once it is too late to join in */
    void *context;
    uint32_t items;
    int32_t next_item, job_number, busy, named;
    bool stopping;
    uint32_t size, started; /* workers, and those of them that have a thread of ours */
    throng_run_tasks_fn run_tasks;
    void *tasks_user;
    double shared_ms;
    thread_handle threads[TG_MAX_WORKERS];
};

double tg_milliseconds(void) {
#if defined(_WIN32)
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return 1e3 * (double)count.QuadPart / (double)frequency.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
#endif
}

static uint32_t core_count(void) {
#if defined(_WIN32)
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#else
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
#endif
}

static void spin_until(const int32_t *word, int32_t value, bool equal) {
    const double end = tg_milliseconds() + SPIN_MS;
    while ((TG_ATOMIC_READ(word) == value) != equal && tg_milliseconds() < end) {
    }
}

static void take_items(tg_thread_pool *pool, tg_job_fn *job, uint32_t worker) {
    for (uint32_t item; (item = (uint32_t)TG_ATOMIC_ADD(&pool->next_item, 1)) < pool->items;) {
        job(pool->context, item, worker);
    }
}

static THREAD_RESULT work(void *data) {
    tg_thread_pool *pool = data;
    const uint32_t worker = (uint32_t)TG_ATOMIC_ADD(&pool->named, 1) + 1;
    int32_t done = 0;
    for (bool stopping = false; !stopping;) {
        spin_until(&pool->job_number, done, false);
        LOCK(&pool->lock);
        while (pool->job_number == done && !pool->stopping) {
            WAIT(&pool->begun, &pool->lock);
        }
        done = pool->job_number;
        stopping = pool->stopping;
        tg_job_fn *job = pool->job;
        if (job) {
            TG_ATOMIC_ADD(&pool->busy, 1);
            UNLOCK(&pool->lock);
            take_items(pool, job, worker);
            LOCK(&pool->lock);
            TG_ATOMIC_ADD(&pool->busy, -1);
            WAKE_ALL(&pool->ended);
        }
        UNLOCK(&pool->lock);
    }
    return 0;
}

throng_status tg_thread_pool_create(const throng_options *options, tg_thread_pool **pool,
                                    throng_error *error) {
    tg_thread_pool *made = *pool = tg_allocate(1, sizeof *made);
    if (!made) {
        return TG_FAIL_MEMORY(error, "threads");
    }
    const uint32_t workers = options->threads ? options->threads : core_count();
    *made = (tg_thread_pool){.lock = NEW_MUTEX,
                             .begun = NEW_CONDITION,
                             .ended = NEW_CONDITION,
                             .size = workers < TG_MAX_WORKERS ? workers : TG_MAX_WORKERS,
                             .run_tasks = options->run_tasks,
                             .tasks_user = options->tasks_user};
    for (; !made->run_tasks && made->started + 1 < made->size; made->started++) {
        if (!START(&made->threads[made->started], work, made)) {
            tg_thread_pool_destroy(made);
            *pool = NULL;
            return TG_FAIL(error, THRONG_ERROR_SYSTEM, "could not start %u threads; ask for fewer",
                           workers);
        }
    }
    return THRONG_OK;
}

void tg_thread_pool_destroy(tg_thread_pool *pool) {
    if (!pool) {
        return;
    }
    LOCK(&pool->lock);
    pool->stopping = true;
    WAKE_ALL(&pool->begun);
    UNLOCK(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++) {
        JOIN(pool->threads[i]);
    }
    tg_free(pool);
}

uint32_t tg_thread_pool_size(const tg_thread_pool *pool) {
    return pool->size;
}

static void do_task(void *data, uint32_t index) {
    tg_thread_pool *pool = data;
    take_items(pool, pool->job, index);
}

static void run_on_host(tg_thread_pool *pool, tg_job_fn *job, void *context, uint32_t items) {
    pool->job = job;
    pool->context = context;
    pool->items = items;
    pool->next_item = 0;
    pool->run_tasks(pool->tasks_user, do_task, pool, items < pool->size ? items : pool->size);
}

static void run_on_threads(tg_thread_pool *pool, tg_job_fn *job, void *context, uint32_t items) {
    LOCK(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->items = items;
    pool->next_item = 0;
    TG_ATOMIC_ADD(&pool->job_number, 1);
    WAKE_ALL(&pool->begun);
    UNLOCK(&pool->lock);
    take_items(pool, job, 0);
    spin_until(&pool->busy, 0, true);
    LOCK(&pool->lock);
    pool->job = NULL;
    while (pool->busy) {
        WAIT(&pool->ended, &pool->lock);
    }
    UNLOCK(&pool->lock);
}

void tg_thread_pool_run(tg_thread_pool *pool, tg_job_fn *job, void *context, uint32_t items) {
    const double start = items < 2 ? 0 : tg_milliseconds();
    if (items < 2 || pool->size == 1) {
        for (uint32_t item = 0; item < items; item++) {
            job(context, item, 0);
        }
    } else {
        (pool->run_tasks ? run_on_host : run_on_threads)(pool, job, context, items);
    }
    pool->shared_ms += items < 2 ? 0 : tg_milliseconds() - start;
}

double tg_thread_pool_shared_ms(const tg_thread_pool *pool) {
    return pool->shared_ms;
}

uint32_t tg_share_count(size_t count) {
    const size_t shares = count < LEAST_SHARE ? count > 0 : count / LEAST_SHARE;
    return shares < TG_MOST_SHARES ? (uint32_t)shares : TG_MOST_SHARES;
}

tg_share tg_share_at(size_t count, uint32_t index) {
    const uint64_t shares = count ? tg_share_count(count) : 1;
    return (tg_share){(size_t)((uint64_t)count * index / shares),
                      (size_t)((uint64_t)count * (index + 1) / shares), index, 0};
}

typedef struct split_job {
    tg_share_fn *job;
    void *context;
    size_t count;
} split_job;

static void run_one_share(void *context, uint32_t item, uint32_t worker) {
    const split_job *split = context;
    tg_share share = tg_share_at(split->count, item);
    share.worker = worker;
    split->job(split->context, share);
}

void tg_thread_pool_split(tg_thread_pool *pool, tg_share_fn *job, void *context, size_t count) {
    tg_thread_pool_run(pool, run_one_share, &(split_job){job, context, count},
                       tg_share_count(count));
}
