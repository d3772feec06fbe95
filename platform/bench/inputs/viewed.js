// Steps the soft discs flat out, and prints the step and the clock as it goes.
include('soft2d.js');
view({ rate: 1e9 });
every('tick', 10, () => print(`tick ${world.step} ${performance.now() / 1000} ${world.count}`));
