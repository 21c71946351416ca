<mujoco>
  <option timestep="0.001"/>
  <worldbody>
    <body name="bob" pos="0.01 0 -0.12">
      <freejoint/>
      <geom type="cylinder" size="0.03 0.01" pos="0 0 -0.01" mass="0.5"/>
    </body>
  </worldbody>
</mujoco>
