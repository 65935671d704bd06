/* Messages on the serial line: SLIP framing, with a CRC. */
#ifndef FRAME_H
#define FRAME_H

#include <stdint.h>

#define LONGEST_MESSAGE 30

/* When this byte completes a sound frame, gives its message and returns the length; otherwise 0. */
uint8_t frame_receive(uint8_t byte, const uint8_t **message);
void frame_send(const uint8_t *message, uint8_t length);

#endif
