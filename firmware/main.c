#include "hardware.h"
#include "session.h"

int main(void) {
    hardware_start();
    for (;;) {
        uint8_t byte;
        if (millisecond_passed()) session_tick();
        if (serial_read(&byte)) session_receive(byte);
        hardware_sleep();
    }
}
