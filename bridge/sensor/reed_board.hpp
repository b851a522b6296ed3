#include "bridge/sensor/reed/reed_board.hpp"
