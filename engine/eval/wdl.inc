// The members of WdlModel. Written by 'ajeeb-train wdl'.
283, 45, 57, 133,
