/* The Arduino Nano's pins, by the names printed on it. The wiring diagram is tested against them. */
#ifndef PINS_H
#define PINS_H

#define PIN_MOTOR_FORWARD D9   /* the bridge's IN1; timer 1's output A, so it cannot move */
#define PIN_MOTOR_BACKWARD D10 /* the bridge's IN2; timer 1's output B, so it cannot move */
#define PIN_LIGHT D5           /* high lights the chamber, through a transistor */
#define PIN_BUTTON_LAMP D6     /* the same for the button; free if the lamp is on the Pi */
#define PIN_CURRENT A0         /* the shunt's voltage, 0 to 1.1 V, through an RC filter */

#endif
