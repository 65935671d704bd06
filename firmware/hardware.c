/* An ATmega328P at 16 MHz. Timer 1 makes the motor's pulses, and timer 0 the milliseconds. */
#include "hardware.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <util/atomic.h>

#include "pins.h"

/* Each name is a bit of port D, B or C. */
enum { D2 = 2, D3, D4, D5, D6, D7, D8, D9, D10, A0 = 16, A1, A2, A3, A4, A5 };
#define BIT(pin) _BV((pin) % 8)
#define MOTOR_BITS (BIT(PIN_MOTOR_FORWARD) | BIT(PIN_MOTOR_BACKWARD))
#define LIGHT_BITS (BIT(PIN_LIGHT) | BIT(PIN_BUTTON_LAMP))
_Static_assert(PIN_MOTOR_FORWARD == D9 && PIN_MOTOR_BACKWARD == D10, "timer 1 has these outputs");
_Static_assert(PIN_LIGHT <= D7 && PIN_BUTTON_LAMP <= D7, "the lights must be on port D");
_Static_assert(PIN_CURRENT >= A0, "the shunt needs an analogue input");

#define BAUD 57600 /* 0.8% out at 16 MHz, where 115200 would be 2.1% */
#include <util/setbaud.h>

#define REFERENCE_MILLIVOLTS 1100UL
#define RING_SIZE 64

/* One side is an interrupt. Each index has one writer, and is a single byte. */
typedef struct {
    volatile uint8_t bytes[RING_SIZE], in, out;
} Ring;

static Ring received, to_send;
static volatile uint8_t milliseconds_due;

static void put(Ring *ring, uint8_t byte) {
    uint8_t next = (ring->in + 1) % RING_SIZE;
    if (next != ring->out) {
        ring->bytes[ring->in] = byte;
        ring->in = next;
    }
}

static bool take(Ring *ring, uint8_t *byte) {
    if (ring->out == ring->in) return false;
    *byte = ring->bytes[ring->out];
    ring->out = (ring->out + 1) % RING_SIZE;
    return true;
}

ISR(TIMER0_COMPA_vect) { milliseconds_due++; }

ISR(USART_RX_vect) { put(&received, UDR0); }

ISR(USART_UDRE_vect) {
    uint8_t byte;
    if (take(&to_send, &byte)) {
        UDR0 = byte;
    } else {
        UCSR0B &= ~_BV(UDRIE0);
    }
}

void hardware_start(void) {
    MCUSR = 0; /* or the watchdog's period could not be changed after it has bitten */
    wdt_enable(WDTO_60MS);

    motor_release();
    DDRB |= MOTOR_BITS;
    DDRD |= LIGHT_BITS;

    TCCR0A = _BV(WGM01); /* counts to OCR0A */
    TCCR0B = _BV(CS01) | _BV(CS00);
    OCR0A = F_CPU / 64 / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);

    ADMUX = _BV(REFS1) | _BV(REFS0) | (PIN_CURRENT - A0); /* against the internal reference */
    ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);

    UCSR0A = USE_2X << U2X0;
    UBRR0H = UBRRH_VALUE;
    UBRR0L = UBRRL_VALUE;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00); /* 8N1 */
    UCSR0B = _BV(RXCIE0) | _BV(RXEN0) | _BV(TXEN0);

    set_sleep_mode(SLEEP_MODE_IDLE);
    sleep_enable();
    sei();
}

void hardware_sleep(void) {
    cli();
    if (!milliseconds_due && received.in == received.out) {
        sei(); /* the next instruction runs before any interrupt, so none is slept through */
        sleep_cpu();
    }
    sei();
}

bool millisecond_passed(void) {
    if (!milliseconds_due) return false;
    ATOMIC_BLOCK(ATOMIC_FORCEON) { milliseconds_due--; }
    wdt_reset();
    return true;
}

bool serial_read(uint8_t *byte) { return take(&received, byte); }

void serial_write(uint8_t byte) {
    put(&to_send, byte);
    ATOMIC_BLOCK(ATOMIC_FORCEON) { UCSR0B |= _BV(UDRIE0); }
}

void motor_set_frequency(uint16_t hertz) {
    TCCR1B = _BV(WGM13) | _BV(WGM12); /* fast PWM up to ICR1; stopped */
    ICR1 = F_CPU / 8 / hertz - 1;
    TCNT1 = 0;
    TCCR1B |= _BV(CS11);
}

void motor_drive(int16_t duty) {
    /* One input stays high. The other is low for the duty, which drives, then high, which brakes. */
    uint16_t high = (uint32_t)ICR1 * (FULL_DUTY - (duty < 0 ? -duty : duty)) / FULL_DUTY;
    OCR1A = duty < 0 ? high : ICR1;
    OCR1B = duty > 0 ? high : ICR1;
    TCCR1A = _BV(WGM11) | _BV(COM1A1) | _BV(COM1B1);
}

void motor_release(void) {
    PORTB &= ~MOTOR_BITS;
    TCCR1A = _BV(WGM11); /* the pins leave the timer at once */
}

uint16_t shunt_millivolts(void) {
    uint16_t millivolts = ADC * REFERENCE_MILLIVOLTS / 1024;
    ADCSRA |= _BV(ADSC); /* for the next call */
    return millivolts;
}

void lights_set(bool chamber, bool lamp) {
    PORTD = (PORTD & ~LIGHT_BITS) | (chamber ? BIT(PIN_LIGHT) : 0) |
            (lamp ? BIT(PIN_BUTTON_LAMP) : 0);
}
