#include "drive.h"

#include <math.h>

#include "hardware.h"

#define SMOOTHING_MS 16

static Shake shake;
static DriveStatus status;
static uint16_t smoothed; /* millivolts, times SMOOTHING_MS */
static uint16_t strained_ms;

static uint32_t duration(const Shake *of) {
    return (uint32_t)of->spin_ms + of->crawl_ms + of->jiggle_ms + of->brake_ms;
}

bool drive_accepts(const Shake *asked) {
    return asked->pwm_hertz >= 100 && asked->pwm_hertz <= 20000 &&
           asked->spin_duty <= FULL_DUTY && asked->jiggle_duty <= FULL_DUTY &&
           asked->crawl_duty <= asked->spin_duty &&
           asked->ramp_ms > 0 && asked->ramp_ms <= asked->spin_ms / 2 &&
           asked->jiggle_period_ms > 0 && duration(asked) <= LONGEST_RUN_MS &&
           asked->jam_millivolts > 0 && asked->jam_ms > 0;
}

static int16_t duty_at(uint16_t ms) {
    if (ms < shake.spin_ms) {
        uint16_t from_an_end = ms < shake.spin_ms / 2 ? ms : shake.spin_ms - ms;
        if (from_an_end >= shake.ramp_ms) return shake.spin_duty;
        uint16_t foot = ms < shake.spin_ms / 2 ? 0 : shake.crawl_duty;
        return foot + (uint32_t)(shake.spin_duty - foot) * from_an_end / shake.ramp_ms;
    }
    ms -= shake.spin_ms;
    if (ms <= shake.crawl_ms) return shake.crawl_duty;
    ms -= shake.crawl_ms;
    if (ms >= shake.jiggle_ms) return 0;
    float turns = (float)(ms % shake.jiggle_period_ms) / shake.jiggle_period_ms;
    uint16_t left = shake.jiggle_ms - ms;
    float fade = left < shake.fade_ms ? (float)left / shake.fade_ms : 1;
    return -lround(shake.jiggle_duty * fade * sin(2 * M_PI * turns));
}

void drive_start(const Shake *asked) {
    shake = *asked;
    status = (DriveStatus){.state = RUNNING};
    strained_ms = 0;
    motor_set_frequency(shake.pwm_hertz);
}

void drive_stop(DriveState why) {
    motor_release();
    if (status.state == RUNNING) status.state = why;
}

void drive_reset(void) {
    motor_release();
    status = (DriveStatus){.state = IDLE};
}

void drive_tick(void) {
    smoothed += shunt_millivolts() - smoothed / SMOOTHING_MS;
    if (status.state != RUNNING) return;

    uint16_t millivolts = smoothed / SMOOTHING_MS;
    /* It counts back down, rather than starting again, so that a die that slips hides no jam. */
    if (millivolts > shake.jam_millivolts) {
        strained_ms++;
    } else if (strained_ms) {
        strained_ms--;
    }
    if (status.elapsed_ms <= shake.spin_ms - shake.ramp_ms) status.spin_millivolts = millivolts;

    if (strained_ms >= shake.jam_ms) {
        drive_stop(JAMMED);
    } else if (status.elapsed_ms >= duration(&shake)) {
        drive_stop(FINISHED);
    } else {
        motor_drive(duty_at(++status.elapsed_ms));
    }
}

DriveStatus drive_status(void) { return status; }
