// AJEEB_TUNABLE(name, value, least, most). Margins are in centipawns, and reductions in 256ths of a
// ply. selectivity.hpp and the files named below show how each is used.

AJEEB_TUNABLE(aspiration_window, 13, 6, 40)

AJEEB_TUNABLE(rfp_margin, 84, 30, 130)
AJEEB_TUNABLE(rfp_improving_margin, 49, 0, 120)
AJEEB_TUNABLE(razoring_base, 61, 0, 400)
AJEEB_TUNABLE(razoring_margin, 186, 80, 400)
AJEEB_TUNABLE(null_move_base, 931, 512, 1536)
AJEEB_TUNABLE(null_move_per_depth, 71, 32, 128)
AJEEB_TUNABLE(null_move_lead_per_ply, 142, 80, 320)

AJEEB_TUNABLE(lmp_improving_percent, 110, 50, 160)
AJEEB_TUNABLE(lmp_percent, 71, 20, 100)
AJEEB_TUNABLE(futility_base, 87, 20, 260)
AJEEB_TUNABLE(futility_margin, 82, 40, 160)
AJEEB_TUNABLE(history_pruning_margin, 4768, 1500, 9000)
AJEEB_TUNABLE(see_quiet_margin, 18, 5, 50)
AJEEB_TUNABLE(see_tactical_margin, 113, 40, 160)
AJEEB_TUNABLE(delta_margin, 117, 40, 300)

AJEEB_TUNABLE(singular_sixteenths, 31, 8, 48)
AJEEB_TUNABLE(double_extension_margin, 23, 5, 60)

AJEEB_TUNABLE(lmr_base, 276, 0, 400)
AJEEB_TUNABLE(lmr_log_product, 58, 30, 90)
AJEEB_TUNABLE(lmr_history_divisor, 37, 16, 80)
AJEEB_TUNABLE(lmr_tactical, 448, 100, 700)
AJEEB_TUNABLE(lmr_pv, 162, 0, 400)
AJEEB_TUNABLE(lmr_was_pv, 106, 0, 400)
AJEEB_TUNABLE(lmr_cut_node, 293, 0, 640)
AJEEB_TUNABLE(lmr_not_improving, 146, 0, 400)
AJEEB_TUNABLE(lmr_tactical_tt_move, 179, 0, 400)
AJEEB_TUNABLE(lmr_many_cutoffs, 147, 0, 400)
AJEEB_TUNABLE(lmr_king_danger, 256, 0, 500)
AJEEB_TUNABLE(lmr_check, 77, 0, 400)
AJEEB_TUNABLE(lmr_root_percent, 50, 30, 100)
AJEEB_TUNABLE(deeper_margin, 77, 10, 140)
AJEEB_TUNABLE(shallower_margin, 7, 0, 24)
AJEEB_TUNABLE(hindsight_margin, 146, 30, 260)

// history.hpp
AJEEB_TUNABLE(bonus_per_depth, 196, 60, 400)
AJEEB_TUNABLE(greatest_bonus, 1405, 800, 3500)
AJEEB_TUNABLE(malus_per_depth, 283, 60, 400)
AJEEB_TUNABLE(greatest_malus, 1990, 600, 3500)
AJEEB_TUNABLE(fail_low_bonus_percent, 80, 0, 160)

// move_picker.cpp
AJEEB_TUNABLE(check_bonus, 12000, 0, 24000)
AJEEB_TUNABLE(threat_bonus, 10545, 0, 20000)
AJEEB_TUNABLE(victim_weight, 26, 8, 40)

// correction_history.hpp and thread_data.hpp
AJEEB_TUNABLE(pawn_correction_weight, 13, 8, 80)
AJEEB_TUNABLE(piece_correction_weight, 33, 8, 80)
AJEEB_TUNABLE(minor_correction_weight, 21, 0, 60)
AJEEB_TUNABLE(continuation_correction_weight, 20, 0, 80)
AJEEB_TUNABLE(material_scaling, 5, 0, 16)

// time_management.cpp
AJEEB_TUNABLE(assumed_moves_to_go, 24, 14, 34)
AJEEB_TUNABLE(soft_percent_of_share, 75, 50, 110)
AJEEB_TUNABLE(hard_percent_of_share, 400, 200, 500)
