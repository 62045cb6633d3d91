// The least that any solution must do: read all of stdin, then write as many bytes as the argument says.
#include <unistd.h>

#include <cstdlib>

int main(int, char** arguments) {
    constexpr long block_size = 128 * 1024;
    static char block[block_size];
    while (read(STDIN_FILENO, block, block_size) > 0) continue;
    long owed = std::atol(arguments[1]);
    while (owed > 0) {
        long sent = write(STDOUT_FILENO, block, owed < block_size ? owed : block_size);
        if (sent < 0) return 1;
        owed -= sent;
    }
}
