// Small helpers for text.
#pragma once

#include <algorithm>
#include <cctype>
#include <iostream>
#include <string>

// Only the letters of ASCII change.
inline std::string lower_case(std::string text) {
    for (char &letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

// Prints a line that may be a stranger's, without the control characters that a terminal would
// obey.
inline void print_line(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return std::iscntrl(byte); }, ' ');
    std::cout << text << std::endl;
}
