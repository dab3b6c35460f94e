#include <tumbler/cli.hpp>

int main(int argc, char** argv) { return tumbler::Main(argc, argv); }
