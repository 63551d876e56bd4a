from benchmarks.following.command import main

main()
