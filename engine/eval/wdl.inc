// The members of WdlModel. Written by 'ajeeb-train wdl'.
362, 58, 33, 43,
