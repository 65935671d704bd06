/* The board's side of the protocol in README.md. */
#ifndef SESSION_H
#define SESSION_H

#include <stdint.h>

#define PROTOCOL_VERSION 2
#define MOTOR_SILENCE_MS 200
#define LIGHTS_SILENCE_MS 5000

void session_receive(uint8_t byte);
void session_tick(void); /* each millisecond */

#endif
