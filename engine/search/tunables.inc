// AJEEB_TUNABLE(name, value, least, most). Margins are in centipawns, and reductions in 256ths of a
// ply. selectivity.hpp and the files named below show how each is used.

AJEEB_TUNABLE(aspiration_window, 16, 6, 40)

AJEEB_TUNABLE(rfp_margin, 70, 30, 130)
AJEEB_TUNABLE(rfp_improving_margin, 50, 0, 120)
AJEEB_TUNABLE(razoring_base, 100, 0, 400)
AJEEB_TUNABLE(razoring_margin, 200, 80, 400)
AJEEB_TUNABLE(null_move_base, 768, 512, 1536)
AJEEB_TUNABLE(null_move_per_depth, 64, 32, 128)
AJEEB_TUNABLE(null_move_lead_per_ply, 180, 80, 320)

AJEEB_TUNABLE(lmp_improving_percent, 100, 50, 160)
AJEEB_TUNABLE(lmp_percent, 50, 20, 100)
AJEEB_TUNABLE(futility_base, 110, 20, 260)
AJEEB_TUNABLE(futility_margin, 90, 40, 160)
AJEEB_TUNABLE(history_pruning_margin, 5000, 1500, 9000)
AJEEB_TUNABLE(see_quiet_margin, 20, 5, 50)
AJEEB_TUNABLE(see_tactical_margin, 95, 40, 160)
AJEEB_TUNABLE(delta_margin, 150, 40, 300)

AJEEB_TUNABLE(singular_sixteenths, 24, 8, 48)
AJEEB_TUNABLE(double_extension_margin, 25, 5, 60)

AJEEB_TUNABLE(lmr_base, 192, 0, 400)
AJEEB_TUNABLE(lmr_log_product, 57, 30, 90)
AJEEB_TUNABLE(lmr_history_divisor, 36, 16, 80)
AJEEB_TUNABLE(lmr_tactical, 384, 100, 700)
AJEEB_TUNABLE(lmr_pv, 128, 0, 400)
AJEEB_TUNABLE(lmr_was_pv, 160, 0, 400)
AJEEB_TUNABLE(lmr_cut_node, 320, 0, 640)
AJEEB_TUNABLE(lmr_not_improving, 128, 0, 400)
AJEEB_TUNABLE(lmr_tactical_tt_move, 192, 0, 400)
AJEEB_TUNABLE(lmr_many_cutoffs, 160, 0, 400)
AJEEB_TUNABLE(lmr_king_danger, 256, 0, 500)
AJEEB_TUNABLE(lmr_check, 64, 0, 400)
AJEEB_TUNABLE(lmr_root_percent, 50, 30, 100)
AJEEB_TUNABLE(deeper_margin, 60, 10, 140)
AJEEB_TUNABLE(shallower_margin, 8, 0, 24)
AJEEB_TUNABLE(hindsight_margin, 120, 30, 260)

// history.hpp
AJEEB_TUNABLE(bonus_per_depth, 180, 60, 400)
AJEEB_TUNABLE(greatest_bonus, 1875, 800, 3500)
AJEEB_TUNABLE(malus_per_depth, 180, 60, 400)
AJEEB_TUNABLE(greatest_malus, 1875, 600, 3500)
AJEEB_TUNABLE(fail_low_bonus_percent, 60, 0, 160)

// move_picker.cpp
AJEEB_TUNABLE(check_bonus, 12000, 0, 24000)
AJEEB_TUNABLE(threat_bonus, 8000, 0, 20000)
AJEEB_TUNABLE(victim_weight, 20, 8, 40)

// correction_history.hpp and thread_data.hpp
AJEEB_TUNABLE(pawn_correction_weight, 32, 8, 80)
AJEEB_TUNABLE(piece_correction_weight, 32, 8, 80)
AJEEB_TUNABLE(minor_correction_weight, 20, 0, 60)
AJEEB_TUNABLE(continuation_correction_weight, 28, 0, 80)
AJEEB_TUNABLE(material_scaling, 4, 0, 16)

// time_management.cpp
AJEEB_TUNABLE(assumed_moves_to_go, 24, 14, 34)
AJEEB_TUNABLE(soft_percent_of_share, 75, 50, 110)
AJEEB_TUNABLE(hard_percent_of_share, 400, 200, 500)
