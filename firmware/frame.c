#include "frame.h"

#include <stdbool.h>

#include "hardware.h"

enum { END = 0xC0, ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD };
#define CRC_BYTES 2

static uint8_t bytes[LONGEST_MESSAGE + CRC_BYTES], count;
static bool escaping, spoilt;

/* CRC-16/CCITT-FALSE. Over a message followed by its CRC, it is zero. */
static uint16_t crc(const uint8_t *message, uint8_t length) {
    uint16_t sum = 0xFFFF;
    while (length--) {
        sum ^= (uint16_t)*message++ << 8;
        for (uint8_t bit = 0; bit < 8; bit++) sum = sum & 0x8000 ? (sum << 1) ^ 0x1021 : sum << 1;
    }
    return sum;
}

uint8_t frame_receive(uint8_t byte, const uint8_t **message) {
    if (byte == END) {
        bool sound = !spoilt && !escaping && count > CRC_BYTES && crc(bytes, count) == 0;
        uint8_t length = sound ? count - CRC_BYTES : 0;
        *message = bytes;
        count = 0;
        escaping = spoilt = false;
        return length;
    }
    if (escaping) {
        spoilt |= byte != ESCAPED_END && byte != ESCAPED_ESCAPE;
        byte = byte == ESCAPED_END ? END : ESCAPE;
        escaping = false;
    } else if (byte == ESCAPE) {
        escaping = true;
        return 0;
    }
    if (count < sizeof bytes) {
        bytes[count++] = byte;
    } else {
        spoilt = true;
    }
    return 0;
}

static void send_escaped(uint8_t byte) {
    if (byte == END || byte == ESCAPE) {
        serial_write(ESCAPE);
        byte = byte == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    serial_write(byte);
}

void frame_send(const uint8_t *message, uint8_t length) {
    uint16_t sum = crc(message, length);
    serial_write(END);
    while (length--) send_escaped(*message++);
    send_escaped(sum >> 8);
    send_escaped(sum & 0xFF);
    serial_write(END);
}
