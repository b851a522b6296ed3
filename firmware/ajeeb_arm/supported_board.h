#pragma once

// Stops the build for a board on which the servo pulses would be missing or have the wrong width.

#ifdef __AVR__
#include <avr/io.h>
#endif

#if !defined(TIMSK1) || !defined(OCR1B)
#error "Ajeeb needs a classic AVR's Timer1: use an Uno R3, a Nano (ATmega328P), Mega or Leonardo."
#elif F_CPU % 8000000 != 0
#error "Ajeeb needs a clock that is a multiple of 8 MHz, or the servos would turn to wrong angles."
#endif
