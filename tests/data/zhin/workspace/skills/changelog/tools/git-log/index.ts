// Only this file's name is read.
