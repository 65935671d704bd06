#include "session.h"

#include <string.h>

#include "drive.h"
#include "frame.h"
#include "hardware.h"

enum { HELLO = 1, LIGHTS, SHAKE, STOP, REPLY = 0x80 };
typedef enum { DONE, NOT_GREETED, INVALID, BUSY, STALE } Result;
#define HEADER_BYTES 3

typedef struct {
    uint16_t chamber, lamp_lit_ms, lamp_dark_ms;
} Lighting;

static bool greeted;
static uint16_t last_sequence;
static uint8_t last_command;
static Result last_result;
static uint16_t silent_ms;
static Lighting lighting;
static uint32_t lamp_ms;

/* Numbers are little-endian words, on the line as in memory. */
static bool unpack(void *into, uint8_t size, const uint8_t *payload, uint8_t length) {
    if (length == size) memcpy(into, payload, size);
    return length == size;
}

static Result obey(uint8_t command, const uint8_t *payload, uint8_t length) {
    Shake shake;
    switch (command) {
    case LIGHTS:
        return unpack(&lighting, sizeof lighting, payload, length) ? DONE : INVALID;
    case SHAKE:
        if (!unpack(&shake, sizeof shake, payload, length) || !drive_accepts(&shake)) return INVALID;
        if (drive_status().state == RUNNING) return BUSY;
        drive_start(&shake);
        return DONE;
    case STOP:
        drive_stop(STOPPED);
        return DONE;
    default:
        return INVALID;
    }
}

static Result obey_once(uint8_t command, uint16_t sequence, const uint8_t *payload, uint8_t length) {
    if (!greeted) return NOT_GREETED;
    int16_t ahead = (int16_t)(sequence - last_sequence);
    if (ahead == 0 && command == last_command) return last_result;
    if (ahead <= 0) return STALE;
    silent_ms = 0; /* not for a repeat: a host that hears no replies is not in control */
    last_sequence = sequence;
    last_command = command;
    return last_result = obey(command, payload, length);
}

static void greet(uint16_t sequence, const uint8_t *payload, uint8_t length) {
    drive_reset();
    greeted = length == 1 && payload[0] == PROTOCOL_VERSION;
    last_sequence = sequence;
    last_command = HELLO;
    uint8_t reply[] = {REPLY | HELLO, sequence & 0xFF, sequence >> 8, 'Z', 'N', PROTOCOL_VERSION};
    frame_send(reply, sizeof reply);
}

void session_receive(uint8_t byte) {
    const uint8_t *message;
    uint8_t length = frame_receive(byte, &message);
    if (length < HEADER_BYTES || message[0] & REPLY) return;
    uint8_t command = message[0];
    uint16_t sequence = message[1] | (uint16_t)message[2] << 8;
    if (command == HELLO) {
        greet(sequence, message + HEADER_BYTES, length - HEADER_BYTES);
        return;
    }
    Result result = obey_once(command, sequence, message + HEADER_BYTES, length - HEADER_BYTES);
    DriveStatus status = drive_status();
    uint8_t reply[] = {
        REPLY | command, message[1], message[2], result, status.state,
        status.elapsed_ms & 0xFF, status.elapsed_ms >> 8,
        status.spin_millivolts & 0xFF, status.spin_millivolts >> 8,
    };
    frame_send(reply, sizeof reply);
}

void session_tick(void) {
    if (silent_ms < LIGHTS_SILENCE_MS) {
        silent_ms++;
    } else {
        lighting = (Lighting){0};
    }
    if (silent_ms >= MOTOR_SILENCE_MS) drive_stop(HOST_SILENT);
    drive_tick();

    if (++lamp_ms >= (uint32_t)lighting.lamp_lit_ms + lighting.lamp_dark_ms) lamp_ms = 0;
    lights_set(lighting.chamber, lamp_ms < lighting.lamp_lit_ms);
}
