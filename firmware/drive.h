/* One shake: ramp up, spin, ramp down, crawl, rock to and fro, brake. */
#ifndef DRIVE_H
#define DRIVE_H

#include <stdbool.h>
#include <stdint.h>

#define LONGEST_RUN_MS 3500

/* Duties are in thousandths. The spin includes both of its ramps, and the jiggle its fade. */
typedef struct {
    uint16_t pwm_hertz, spin_duty, spin_ms, ramp_ms;
    uint16_t crawl_duty, crawl_ms;
    uint16_t jiggle_duty, jiggle_ms, jiggle_period_ms, fade_ms, brake_ms;
    uint16_t jam_millivolts, jam_ms;
} Shake;

/* Once it has ended, why. */
typedef enum { IDLE, RUNNING, FINISHED, STOPPED, JAMMED, HOST_SILENT } DriveState;

typedef struct {
    DriveState state;
    uint16_t elapsed_ms;
    uint16_t spin_millivolts; /* the shunt's, smoothed, when it was last at full duty */
} DriveStatus;

bool drive_accepts(const Shake *shake);
void drive_start(const Shake *shake);
void drive_stop(DriveState why); /* a shake that has already ended keeps its own reason */
void drive_reset(void);
void drive_tick(void);
DriveStatus drive_status(void);

#endif
