#include "bridge/sensor/dgt/dgt_board.hpp"
