/* An animation over a simulated link, a millisecond at a time. */
#include "support/shell.h"
#include "term/inside.h"

enum { MODEM = 7, SLOW = 32, FAST = 100000, RUN_MS = 10000, SETTLED_MS = 5000 };
enum { PTY_BYTES = 17000, PTY_CHUNK = 2048 }; /* a full pty wakes its writer a chunk at a time */

struct link {
    int bytes_per_ms, round_trip_ms;
    bool answers; /* one that does has endless buffers, like SSH; one that does not is a bare pty */
    int lost_answers;
};

struct outcome {
    int frames, queries;
    int64_t worst_lag; /* from a frame's drawing to its arrival, from launch if it answers */
};

static struct outcome animate(struct link link, int frame_bytes)
{
    struct outcome outcome = {0};
    struct pace pace = {0};
    int64_t drained_at = 0, answer_at = link.answers ? link.round_trip_ms : INT64_MAX, frame_at = 0;
    outcome.queries += pace_ask(&pace, 0);
    for (int64_t now = 0; now < RUN_MS; now++) {
        if (now >= answer_at) {
            answer_at = INT64_MAX;
            pace_answered(&pace);
        }
        if (pace_ask(&pace, now)) {
            bool lost = outcome.queries++ > 0 && link.lost_answers-- > 0;
            if (link.answers && !lost)
                answer_at = MAX(drained_at, now) + link.round_trip_ms;
        }
        if (now >= MAX(frame_at, pace_ready_at(&pace))) {
            int64_t began = now;
            drained_at = MAX(drained_at, now) + frame_bytes / link.bytes_per_ms;
            if (!link.answers && drained_at - now > PTY_BYTES / link.bytes_per_ms)
                now = drained_at - (PTY_BYTES - PTY_CHUNK) / link.bytes_per_ms;
            pace_sent(&pace, (size_t)frame_bytes, began, now);
            frame_at = began + 20;
            outcome.frames++;
            if (link.answers || began > SETTLED_MS)
                outcome.worst_lag = MAX(outcome.worst_lag, drained_at - began);
        }
    }
    return outcome;
}

static void a_slow_link_is_kept_busy_but_never_behind(void **state)
{
    (void)state;
    for (int bytes = 1000; bytes <= 7000; bytes += 1000) {
        for (int answers = 0; answers < 2; answers++) {
            struct outcome outcome = animate((struct link){SLOW, 30, answers, 0}, bytes);
            assert_in_range(outcome.worst_lag, 0, 450);
            assert_in_range(outcome.frames * bytes, SLOW * RUN_MS * 6 / 10,
                            SLOW * RUN_MS * 12 / 10);
        }
    }
}

static void a_modem_is_one_frame_behind_from_launch(void **state)
{
    (void)state;
    for (int round_trip = 0; round_trip <= 600; round_trip += 100)
        for (int bytes = 3500; bytes <= 28000; bytes *= 2)
            assert_int_equal(animate((struct link){MODEM, round_trip, true, 0}, bytes).worst_lag,
                             bytes / MODEM);
}

static void a_fast_link_gets_every_frame(void **state)
{
    (void)state;
    assert_int_equal(animate((struct link){FAST, 1, true, 0}, 50000).frames, RUN_MS / 20);
    assert_int_equal(animate((struct link){FAST, 150, true, 0}, 100).frames, RUN_MS / 20);

    struct outcome silent = animate((struct link){FAST, 1, false, 0}, 50000);
    assert_in_range(silent.frames, (RUN_MS - 1000) / 20, RUN_MS / 20);
    assert_int_equal(silent.queries, 1);
}

static void a_lost_answer_is_only_a_pause(void **state)
{
    (void)state;
    assert_in_range(animate((struct link){FAST, 1, true, 1}, 4000).frames, 380, 450);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_link_is_kept_busy_but_never_behind),
        cmocka_unit_test(a_modem_is_one_frame_behind_from_launch),
        cmocka_unit_test(a_fast_link_gets_every_frame),
        cmocka_unit_test(a_lost_answer_is_only_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
