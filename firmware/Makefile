# `make` builds build/zanzi.hex. `make BUILD=DIR` builds elsewhere.
BUILD = build
SOURCES = main.c hardware.c frame.c session.c drive.c
FLAGS = -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -Os \
	-Wall -Wextra -Wshadow -Wstrict-prototypes -Wundef -Werror

$(BUILD)/zanzi.hex: $(BUILD)/zanzi.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

$(BUILD)/zanzi.elf: $(SOURCES) $(wildcard *.h) Makefile
	mkdir -p $(BUILD)
	avr-gcc $(FLAGS) -o $@ $(SOURCES) -lm

.PHONY: clean
clean:
	rm -f $(BUILD)/zanzi.elf $(BUILD)/zanzi.hex
