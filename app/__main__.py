from goalgraph.cli import main

main()
