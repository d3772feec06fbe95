"""The three models of the ABM comparison in Mesa. Parameters have the names and defaults of the gallery's scripts."""

import math

import numpy as np
from mesa import Model
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent


class Bird(ContinuousSpaceAgent):
    def __init__(self, model, sight):
        super().__init__(model.sky, model)
        self.position = model.rng.random(2) * model.sky.size
        heading = self.random.uniform(0, math.tau)
        self.velocity = np.array([math.cos(heading), math.sin(heading)])
        self.sight, self.stride, self.separation = sight, 1.0, 1.0
        self.cohere, self.separate, self.match = 0.03, 0.015, 0.05
        self.neighbours = 0

    def step(self):
        flock, distances = self.get_neighbors_in_radius(self.sight)
        self.neighbours = len(flock)
        if flock:
            offsets = self.space.calculate_difference_vector(self.position, flock)
            pulls = self.cohere - self.separate * (distances < self.separation)
            flow = np.array([other.velocity for other in flock]).sum(axis=0)
            self.velocity += (pulls @ offsets + self.match * flow) / len(flock)
            self.velocity /= math.hypot(*self.velocity)
        self.position = self.position + self.stride * self.velocity


class Flocking(Model):
    duration = 100

    def __init__(self, seed, size=150, count=400, sight=15):
        super().__init__(seed=seed)
        self.sky = ContinuousSpace([[0, size], [0, size]], torus=True, random=self.random, n_agents=count)
        Bird.create_agents(self, count, sight)

    def step(self):
        self.agents.shuffle_do("step")

    def census(self):
        return {
            "polarisation": math.hypot(*np.mean(self.agents.get("velocity"), axis=0)),
            "neighbours": np.mean(self.agents.get("neighbours")),
        }


class Resident(CellAgent):
    def __init__(self, model, home, group):
        super().__init__(model)
        self.cell, self.group, self.happy = home, group, False

    def step(self):
        around = self.cell.get_neighborhood(radius=self.model.radius).agents
        self.happy = [other.group for other in around].count(self.group) >= self.model.wanted
        if not self.happy:
            self.cell = self.model.town.select_random_empty_cell()


class Schelling(Model):
    duration = 20

    def __init__(self, seed, size=100, count=8000, radius=2, wanted=8):
        super().__init__(seed=seed)
        self.radius, self.wanted = radius, wanted
        self.town = OrthogonalMooreGrid((size, size), capacity=1, random=self.random)
        for number, home in enumerate(self.random.sample(self.town.all_cells.cells, count)):
            Resident(self, home, number % 2)

    def step(self):
        self.agents.shuffle_do("step")

    def census(self):
        return {"happy": np.mean(self.agents.get("happy"))}


class Animal(CellAgent):
    DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

    def __init__(self, model, cell, energy, gain, fertility):
        super().__init__(model)
        self.cell, self.energy, self.gain, self.fertility = cell, energy, gain, fertility

    def walk(self):
        dx, dy = direction = self.random.choice(self.DIRECTIONS)
        target = self.cell.connections.get(direction)
        if target is None:  # At the edge, it keeps the part of the move that stays on the grid.
            ways = self.cell.connections
            target = (dx and ways.get((dx, 0))) or (dy and ways.get((0, dy))) or self.cell
        self.cell = target

    def step(self):
        self.walk()
        self.energy += self.gain - 1 if self.eat() else -1
        if self.energy < self.LEAST_ENERGY:
            self.remove()
        elif self.random.random() < self.fertility:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy, self.gain, self.fertility)


class Sheep(Animal):
    LEAST_ENERGY = 1

    def eat(self):
        countdown, place = self.model.countdown, self.cell.coordinate
        if countdown[place]:
            return False
        countdown[place] = self.model.regrowth
        return True


class Wolf(Animal):
    LEAST_ENERGY = 0

    def eat(self):
        prey = [other for other in self.cell.agents if type(other) is Sheep]
        if prey:
            self.random.choice(prey).remove()
        return bool(prey)


class WolfSheep(Model):
    duration = 100

    def __init__(self, seed, size=100, sheep=1000, wolves=500, sheepFertility=0.4, wolfFertility=0.2, regrowth=10):
        super().__init__(seed=seed)
        self.regrowth = regrowth
        self.meadow = OrthogonalMooreGrid((size, size), random=self.random)
        # A property layer is much faster than an agent for each patch of grass.
        self.countdown = self.meadow.create_property_layer("countdown", default_value=0, dtype=int).data
        self.countdown[:] = self.rng.integers(1, regrowth + 1, (size, size)) * self.rng.integers(2, size=(size, size))
        for species, count, gain, fertility in (Sheep, sheep, 5, sheepFertility), (Wolf, wolves, 13, wolfFertility):
            for cell in self.random.choices(self.meadow.all_cells.cells, k=count):
                species(self, cell, float(self.random.randint(1, 2 * gain)), gain, fertility)

    def step(self):
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")
        self.countdown -= self.countdown > 0

    def census(self):
        return {
            "sheep": len(self.agents_by_type[Sheep]),
            "wolves": len(self.agents_by_type[Wolf]),
            "grass": np.count_nonzero(self.countdown == 0),
        }


MODELS = {"flocking": Flocking, "schelling": Schelling, "wolf-sheep": WolfSheep}
