// The members of WdlModel. Written by 'ajeeb-train wdl'.
254, 54, 54, 102,
