/* All that the rest knows of the chip, so that the rest also compiles for a PC, to be fuzzed. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

#define FULL_DUTY 1000

void hardware_start(void);
void hardware_sleep(void); /* until the next byte or millisecond */
bool millisecond_passed(void); /* true once for each; this alone holds off the chip's watchdog */

bool serial_read(uint8_t *byte);
void serial_write(uint8_t byte); /* never waits: with no room, the byte is lost */

void motor_set_frequency(uint16_t hertz);
void motor_drive(int16_t duty); /* negative is backwards; brakes between pulses, and at zero */
void motor_release(void); /* both of the bridge's inputs low */
uint16_t shunt_millivolts(void);

void lights_set(bool chamber, bool lamp);

#endif
