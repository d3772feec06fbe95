// lj3d with Morse's law, which needs an exponential for each pair.
include('lj3d.js');
stage('lj').remove();

potential('morse', { range: 2.5 }, r => {
  const decay = Math.exp(-5 * (r - 1.12));
  return decay * decay - 2 * decay;
});
