package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.script.host.ScriptFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalScriptTest {
  @AutoClose private static final ScriptFixture SCENE = new ScriptFixture();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          world()                                         | too few arguments
          import { a } from './a.js'                      | include('file.js')
          import './a.js'                                 | include('file.js')
          export const a = 1                              | include('file.js')
          import.meta.url                                 | include('file.js')
          const a = await import('./a.js')                | include('file.js')
          import('./a.js')                                | include('file.js')
          import('fs').then(print)                        | include('file.js')
          require('./a.js')                               | include('file.js')
          module.exports = {}                             | include('file.js')
          world({})                                       | needs the option 'size'
          world({ size: [1, 1], egdes: 'wrap' })          | did you mean 'edges'
          world({ size: 5 })                              | size must be an array of numbers, not 5
          world({ size: [1] })                            | 2 or 3
          world({ size: [1, 0] })                         | size must be above 0
          world({ size: [1, 1], edges: 'warp' })          | did you mean 'wrap'
          world({ size: [1, 1], edges: ['wrap'] })        | needs 2 values
          world({ size: [1, 1], integrator: 'verlett' })  | did you mean 'verlet'
          world({ size: [1, 1], seed: 0.5 })              | seed must be a whole number
          world.dt = -1                                   | dt must be above 0
          world.dt = '1'                                  | dt must be a number, not the string '1'
          world.cell = 0                                  | cell must be above 0
          world.steps = 1.5                               | whole number
          world.size = [1, 1, 1]                          | 2D world
          world.origin = [0, NaN]                         | finite
          world.seed = 2                                  | read-only
          world.step = 2                                  | read-only
          world.tme                                       | did you mean 'time'
          world.dtt = 1                                   | did you mean 'dt'
          step(1.5)                                       | whole number
          step(-1)                                        | whole number
          add({ x: NaN })                                 | finite
          add({ x: undefined })                           | x must be a number, not undefined
          add({ mass: 0 })                                | mass must be above 0
          add({ mas: 1 })                                 | did you mean 'mass'
          add([1, 2])                                     | not an array
          add({}, p => {})                                | goes with a count
          add(2.5)                                        | whole number
          add(2, { x: 1 })                                | must be a function
          add(2 ** 30 + 1)                                | particles
          p.y = Infinity                                  | finite
          p.id = 4                                        | read-only
          p.fx = 1                                        | cannot write fx
          p.alive = false                                 | read-only
          p.radus                                         | did you mean 'radius'
          p.radus = 1                                     | did you mean 'radius'
          p['#imageX']                                    | unknown field
          p.x = [1]                                       | not an array
          delete p.x                                      | cannot delete
          column('xx')                                    | unknown field 'xx'
          outside([1, 1])                                 | must be a particle
          distance(p, [1, 2, 3])                          | 2D world
          field('mass')                                   | mass
          field('speed')                                  | speed
          field('remove')                                 | reserved
          lattice({ kind: 'fcc', spacing: 1 })            | fcc
          lattice({ kind: 'square' })                     | needs the option 'spacing'
          thermalize(-1)                                  | 0 or more
          pairs(0)                                        | range must be above 0
          each(p => {})                                   | call it as each(name, p => {...})
          each('e', {})                                   | must be a function
          each('e', { range: 1 }, p => {})                | unknown each option 'range'
          each('e', { after: 'mvoe' }, p => {})           | did you mean 'move'
          each('move', p => {})                           | belongs to
          repel('r', r => 1)                              | needs the option 'range'
          repel('r', { rnage: 1 }, r => 1)                | did you mean 'range'
          repel('r', { range: 0 }, r => 1)                | range must be above 0
          repel('r', { range: 6 }, r => 1); step()        | half
          potential('u', { range: 1, shift: 1 }, r => 1)  | true or false
          eachPair('e', { range: 1, reset: { x: 0 } }, r => {}) | built in
          spawn('s', { perStep: -1 }, p => {})            | perStep must be 0 or more
          every('e', 0, () => {})                         | above 0
          every('e', 0.5, () => {})                       | whole number
          move('fast')                                    | must be a function
          stage('mvoe')                                   | did you mean 'move'
          stage('move').enable = false                    | did you mean 'enabled'
          stage('move').name = 'x'                        | read-only
          param('k', [1])                                 | a number, a string or a boolean
          param('k', 1, { mni: 0 })                       | did you mean 'min'
          params.gravty                                   | did you mean 'gravity'
          params.gravty = 1                               | did you mean 'gravity'
          params.gravity = 'high'                         | number
          params = {}                                     | constant
          record('r', 'x')                                | must be a number
          measure({}, 1)                                  | too many arguments
          var state = {}                                  | cannot declare 'state'
          const state = {}                                | cannot declare 'state'
          function params() {}                            | cannot declare 'params'
          let { params } = {}                             | cannot declare 'params'
          """)
  void isRefusedWithItsLineAndLosesNothing(String code, String cause) {
    SCENE.run(
        """
        world({ size: [10, 10], edges: 'wrap' }); param('gravity', 1); move(); state.kept = 1;
        var p = add({ x: 1 }), all = () => hash() + JSON.stringify([{ ...world }, params, state]);
        var before = all()\
        """);
    assertThat(SCENE.error("\n" + code)).startsWith("test.js:2: ").contains(cause);
    SCENE.check("", "all() === before", "true");
  }

  @Test
  void aStageNeedsAWorld() {
    try (ScriptFixture empty = new ScriptFixture()) {
      assertThat(empty.error("\nmove()")).startsWith("test.js:2: there is no world yet");
    }
  }

  @Test
  void anyFinitePositionIsAllowed() {
    SCENE.check("world({ size: [1, 1] })", "add({ x: -1e300 }).x", "-1e+300");
  }
}
