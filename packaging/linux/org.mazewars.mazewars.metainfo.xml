<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.mazewars.mazewars</id>
  <name>Maze Wars</name>
  <summary>Hunt your friends through a maze</summary>
  <description>
    <p>
      Maze Wars is a networked first-person shooter after the 1974 Maze War. Play as a Sphere, which
      shrinks and speeds away, or as a Cube, which passes for a wall until it fires.
    </p>
    <ul>
      <li>Deathmatch, capture the flag, hide and seek, and a siege with factories and tanks</li>
      <li>Matches on a local network, by invite over the internet, or from a browser</li>
      <li>Bots of three skills</li>
      <li>A tutorial, and a ladder of challenges to play alone</li>
      <li>Generated mazes and a level editor</li>
      <li>Replays and a dedicated server</li>
    </ul>
  </description>
  <launchable type="desktop-id">mazewars.desktop</launchable>
  <provides>
    <binary>mazewars</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">mild</content_attribute>
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
</component>
