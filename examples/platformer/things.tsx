<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="art/things.png" width="128" height="48"/>
 <tile id="0" type="Hero"/>
 <tile id="6" type="Slime"/>
 <tile id="8" type="Coin"/>
 <tile id="12" type="Spikes"/>
 <tile id="13" type="Checkpoint"/>
 <tile id="19" type="Goal"/>
</tileset>
